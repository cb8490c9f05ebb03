"""What a study of a given size could find, from simulated experiments with two groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import stats
from tqdm import trange

from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.data.seeds import generator
from humansearch.inference.fit import Estimator, estimators_of
from humansearch.inference.selection import winners
from humansearch.inference.simulate import Simulator
from humansearch.settings.lab import Plan
from humansearch.settings.setups import Setup
from humansearch.tasks.grid import GridTask
from humansearch.tasks.landscapes import gp_factor, unit_grids
from humansearch.tasks.rounds import Block, Rounds

PILOT_AGENTS = 32
# The second group of the false-positive test comes from the first's population.
FIRST, SAME, SHIFTED = GROUPS = ("first", "same", "shifted")


@dataclass(frozen=True)
class Design:
    """The plan's first number of rounds and of choices. The first of the `setups` is tested."""

    plan: Plan
    setups: Mapping[str, Setup]
    seed: int

    @cached_property
    def estimators(self) -> dict[str, Estimator]:
        return estimators_of(self.setups)

    @property
    def main(self) -> Estimator:
        return next(iter(self.estimators.values()))

    @cached_property
    def task(self) -> GridTask:
        return GridTask.of(next(iter(self.setups.values())))

    @cached_property
    def ranges(self) -> pd.Series:
        """The units of θ: the median ranges under random play."""
        names = [
            name.removeprefix("theta_")
            for name in self.main.model.parameters
            if name.startswith("theta_")
        ]
        pilots = pd.DataFrame(0.0, [f"pilot {n}" for n in range(PILOT_AGENTS)], names)
        fits = self.main.fit_table(self.play(self.main, pilots, pd.Series(1.0, names)))
        return fits[[f"range_{name}" for name in names]].median().set_axis(names)

    @property
    def shift(self) -> float:
        """The ratio of the groups' θ, in the tested component."""
        return float(np.exp(self.plan.difference * self.plan.spread))

    def results(self, labels: Mapping[str, str]) -> pd.DataFrame:
        """A row for each quantity, with its Monte Carlo standard error."""
        replicates = trange(self.plan.replicates, desc="experiments", delay=10, mininterval=10)
        rows = [row for number in replicates for row in self._experiment(number)]
        keys = ["quantity", "of", "participants"]
        table = pd.DataFrame([*rows, *self._confusion(labels)], columns=[*keys, "value"])
        summary = table.groupby(keys, sort=False, dropna=False, as_index=False)["value"]
        found = summary.agg(value="mean", error="sem", replicates="count")
        return found.assign(rounds=self.plan.rounds[0], choices=self.plan.choices[0])

    def _experiment(self, number: int) -> list[tuple]:
        """Smaller studies use the first agents of the largest."""
        sizes = self.plan.participants
        tested, truth, found = self.plan.parameter, {}, {}
        for group in GROUPS:
            truth[group] = self.population([f"{number} {group} {n}" for n in range(max(sizes))])
            if group == SHIFTED:
                truth[group][tested] *= self.shift
            fits = self.main.fit_table(self.play(self.main, truth[group], self.ranges))
            found[group] = pd.DataFrame(
                {
                    n: fits[f"theta_{n}"] / fits[f"range_{n}"] * unit
                    for n, unit in self.ranges.items()
                }
            )
        rows: list[tuple] = []
        for size in sizes:
            for quantity, group in (("power", SHIFTED), ("false_positive_rate", SAME)):
                p = stats.mannwhitneyu(
                    *(found[each][tested][:size] for each in (FIRST, group))
                ).pvalue
                rows.append((quantity, tested, size, float(p < SIGNIFICANCE)))
        for name in self.ranges.index:
            made, fitted = (pd.concat([side[FIRST], side[SAME]])[name] for side in (truth, found))
            tau = stats.kendalltau(made, fitted).statistic if fitted.nunique() > 1 else 0
            rows.append(("recovery", name, np.nan, tau))
        return rows

    def _confusion(self, labels: Mapping[str, str]) -> list[tuple]:
        rows, count = [], self.plan.confusion_agents
        for made, maker in self.estimators.items():
            agents = self.population([f"{made} {n}" for n in range(count)])
            blocks = self.play(maker, agents, self.ranges)
            aic = pd.DataFrame(
                {n: each.fit_table(blocks)["aic"] for n, each in self.estimators.items()}
            )
            for name, wins in winners(aic / 2).items():
                rows += [
                    (f"chosen for {labels[made]}", labels[name], np.nan, 1.0 * w) for w in wins
                ]
        return rows

    def population(self, agents: Sequence[str]) -> pd.DataFrame:
        """Log-normal θ."""
        names, given = list(self.ranges.index), self.plan.theta
        normals = [generator(self.seed, "plan θ", a).normal(size=len(names)) for a in agents]
        medians = np.array([given.get(name, np.median(list(given.values()))) for name in names])
        return pd.DataFrame(
            medians * np.exp(self.plan.spread * np.array(normals)), list(agents), names
        )

    @cached_property
    def _factor(self) -> np.ndarray:
        return gp_factor(self.task, self.plan.length_scale)

    def play(self, estimator: Estimator, theta: pd.DataFrame, ranges: pd.Series) -> list[Block]:
        task = self.task
        shape, numbers = (self.plan.rounds[0], self.plan.choices[0]), range(self.plan.rounds[0])
        blank = Rounds(np.zeros(shape, np.int32), np.zeros(shape), *np.ones((2, *shape), bool))
        grids: dict[tuple[str, int], np.ndarray] = {}
        for agent in theta.index:
            drawn = unit_grids(
                self._factor, len(numbers), generator(self.seed, "plan grids", agent)
            )
            rewards = task.unscaled(drawn - 0.5)
            grids |= {(agent, number): rewards[number] for number in numbers}
        shared = dict(ranges.add_prefix("range_"), length_scale=self.plan.length_scale)
        return Simulator(task, grids, self.seed).play(
            estimator.model,
            [Block(agent, "planned", tuple(numbers), blank) for agent in theta.index],
            theta.add_prefix("theta_").assign(**shared).to_dict("records"),
            "plan",
        )
