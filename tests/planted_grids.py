"""Agents of known strategy in a dataset's own design, fitted as the workflow fits its people."""

from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np
import pandas as pd
from scipy import stats

from humansearch.analysis import search
from humansearch.inference.fit import Estimator
from humansearch.inference.predict import cross_validate
from humansearch.inference.recover import twins
from humansearch.inference.simulate import Simulator
from humansearch.models.general.components import GENERAL_COMPONENTS
from humansearch.seeds import generator
from humansearch.study.config_check import over_defaults
from humansearch.study.scope import Scope
from humansearch.tasks.grid.landscapes import peak_grids
from humansearch.tasks.grid.task import GridTask

CONFIG = over_defaults()
# The choices in each of a person's rounds.
ROUNDS = {
    "wu2018": (40,) * 4,
    "wu2018_short": (20,) * 4,
    "wu2018_all": (20, 40) * 4,
    "schulz2019": (25,) * 8,
    "thesis_sim": (20,) * 3,
}


@dataclass(frozen=True)
class Agents:
    """A value is a number or a (mean, SD). A general model's agents have weights and a
    `temperature`, which by default is the median of Wu et al.'s people."""

    count: int
    values: dict
    model: str = "general"
    conditions: tuple = ("rough", "smooth")

    def drawn(self, rng):
        # Quantiles, so that the planted mean and SD are the stated ones.
        spread = stats.norm.ppf((np.arange(self.count) + 0.5) / self.count)
        columns = {
            name: np.maximum(value[0] + value[1] * rng.permutation(spread), 0)
            if isinstance(value, tuple)
            else np.full(self.count, value)
            for name, value in ({"temperature": 0.04} | self.values).items()
        }
        table = pd.DataFrame(columns).assign(condition=np.resize(self.conditions, self.count))
        if "beta" in table:
            return table
        for name in CONFIG.models[self.model].components:
            table[f"theta_{name}"] = table.get(name, 0) / table["temperature"]
        return table


@cache
def estimator(dataset, model):
    return Estimator.of(Scope(CONFIG, dataset).setup(model))


@cache
def ranges(dataset):
    """The weights' units in each condition: the components' median ranges under random play."""
    conditions = tuple(CONFIG.datasets[dataset].true_length_scales)
    players = Pool(dataset, {"random": Agents(16, {}, conditions=conditions)}, raw=True)
    names = [f"range_{name}" for name in GENERAL_COMPONENTS]
    return players.fits("general").groupby("condition", as_index=False)[names].median()


@dataclass(eq=False)
class Pool:
    """Groups of agents. Each agent is fitted alone, so many samples can share one pool's fits."""

    dataset: str
    groups: dict[str, Agents]
    raw: bool = False
    seed: int = CONFIG.seed
    made: dict = field(default_factory=dict)

    @cached_property
    def world(self):
        return Scope(CONFIG, self.dataset).world().model_copy(update={"seed": self.seed})

    @cached_property
    def task(self):
        return GridTask.of(self.world)

    @cached_property
    def truth(self):
        parts = [
            agents.drawn(generator(self.seed, "planted", name)).assign(
                participant=[f"{name} {n}" for n in range(agents.count)], group=name
            )
            for name, agents in self.groups.items()
        ]
        return pd.concat(parts, ignore_index=True)

    @cached_property
    def blank(self):
        """Every round starts with a revealed tile, but for the thesis's own."""
        first = int(self.dataset == "thesis_sim")
        turns = pd.DataFrame(
            [
                (number, turn)
                for number, length in enumerate(ROUNDS[self.dataset], start=1)
                for turn in range(first, length + 1)
            ],
            columns=["round", "trial"],
        )
        rows = self.truth[["participant", "condition"]].merge(turns, how="cross")
        tiles = generator(self.seed, "revealed").integers(self.task.n_tiles, size=len(rows))
        return rows.assign(
            **self.task.columns_of(tiles, np.zeros(len(rows))), revealed=rows["trial"] == 0
        )

    @cached_property
    def grids(self):
        if self.dataset != "thesis_sim":
            return self.task.stand_in_table(self.blank, self.seed)
        rounds, rng = self.blank.drop_duplicates(search.ROUND), generator(self.seed, "grids")
        rewards = peak_grids(self.task, len(rounds), rng, **dict(CONFIG.cohort.peak))
        return self.task.grid_table(rounds, rewards, stand_in=False)

    @cached_property
    def simulator(self):
        return Simulator.of(self.grids, self.world)

    @cached_property
    def trials(self):
        played, models = [], self.truth["group"].map(lambda name: self.groups[name].model)
        for model, truth in self.truth.groupby(models):
            if not self.raw:
                truth = truth.merge(ranges(self.dataset))
            rows = {
                row["participant"]: {key: own for key, own in row.items() if pd.notna(own)}
                for row in truth.to_dict("records")
            }
            blocks = self.task.blocks(self.blank.merge(truth["participant"]))
            agent = estimator(self.dataset, model).model
            own = [rows[block.participant] for block in blocks]
            played += self.simulator.play(agent, blocks, own, "planted")
        return self.task.with_choices(self.blank, played)

    @cached_property
    def blocks(self):
        return self.task.blocks(self.trials)

    def describe(self, trials):
        return search.describe(
            trials, self.grids, self.task.layout, CONFIG.full_explore, "accumulate"
        )

    @cached_property
    def behaviour(self):
        return self.describe(self.trials)

    @cached_property
    def twins(self):
        """The behaviour and the fits of agents who play from these agents' fits."""
        general = estimator(self.dataset, "general")
        played, fits = twins(general, self.simulator, self.blocks, self.fits("general"), "twins")
        return self.describe(self.task.with_choices(self.trials, played))[1], fits

    def fits(self, model, held_out=None):
        """`held_out` is a scheme of cross-validation."""
        if (model, held_out) not in self.made:
            own = estimator(self.dataset, model)
            self.made[model, held_out] = (
                cross_validate(own, self.blocks, held_out)
                if held_out
                else own.fit_table(self.blocks)
            )
        return self.made[model, held_out]

    def sample(self, **counts):
        """So many of each group."""
        assert all(count <= self.groups[name].count for name, count in counts.items())
        return Sample(self, [f"{name} {n}" for name, count in counts.items() for n in range(count)])

    def whole(self, *groups):
        return self.sample(**{name: self.groups[name].count for name in groups})


@dataclass(eq=False)
class Sample:
    pool: Pool
    participants: list[str]

    def of(self, table):
        return table[table["participant"].isin(self.participants)].reset_index(drop=True)

    def fits(self, model, held_out=None):
        return self.of(self.pool.fits(model, held_out))

    @property
    def behaviour(self):
        return tuple(map(self.of, self.pool.behaviour))


def climbers(pool, by_turn=0.0, by_grid=0.0):
    """Scripted players who know their grids, and take the tile nearest a rising score. They
    start from a random tile's score."""
    best = pool.grids.groupby(search.ROUND)["reward"].transform("max")
    tiles = pool.grids.assign(aim=pool.grids["reward"] / best).sort_values("aim")
    rng, turns = generator(pool.seed, "aims"), pool.blank.drop(columns=["x", "y", "reward"])
    rise = by_turn * (turns["trial"] - 1) + by_grid * (turns["round"] - 1)
    aims = turns.assign(aim=tiles["aim"].mean() + rise + rng.normal(0, 0.1, len(turns)))
    taken = pd.merge_asof(
        aims.sort_values("aim"), tiles, on="aim", by=search.ROUND, direction="nearest"
    )
    return pool.describe(taken[list(pool.blank)].sort_values([*search.ROUND, "trial"]))
