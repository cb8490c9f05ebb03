"""What a study of a given size could find, from simulated experiments with two groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from tqdm import trange

from humansearch.analysis.comparison import winners
from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.data.seeds import generator
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_estimator, playable
from humansearch.tasks.landscapes import gp_factor, unit_grids
from humansearch.tasks.rounds import Block, Rounds

Settings = Mapping[str, Any]
PILOT_AGENTS = 32
# The second group of the false-positive test comes from the first's population.
FIRST, SAME, SHIFTED = GROUPS = ("first", "same", "shifted")


@dataclass(frozen=True)
class Design:
    """One number of rounds and of choices. The first of the settings' `models` is tested."""

    settings: Settings

    @cached_property
    def estimators(self) -> dict[str, Estimator]:
        return {name: build_estimator(each, name) for name, each in self.settings["models"].items()}

    @property
    def main(self) -> Estimator:
        return next(iter(self.estimators.values()))

    @cached_property
    def ranges(self) -> pd.Series:
        """The units of θ: the median ranges under random play."""
        names = playable(self.main).components
        pilots = pd.DataFrame(0.0, [f"pilot {n}" for n in range(PILOT_AGENTS)], list(names))
        fits = self.main.fit_table(self.play(self.main, pilots, pd.Series(1.0, list(names))))
        return fits[[f"range_{name}" for name in names]].median().set_axis(list(names))

    @property
    def shift(self) -> float:
        """The ratio of the groups' θ, in the tested component."""
        return float(np.exp(self.settings["difference"] * self.settings["spread"]))

    def results(self) -> pd.DataFrame:
        """A row for each quantity, with its Monte Carlo standard error."""
        settings = self.settings
        replicates = trange(settings["replicates"], desc="experiments", delay=10, mininterval=10)
        rows = [row for number in replicates for row in self._experiment(number)]
        keys = ["quantity", "of", "participants"]
        table = pd.DataFrame([*rows, *self._confusion()], columns=[*keys, "value"])
        summary = table.groupby(keys, sort=False, dropna=False, as_index=False)["value"]
        found = summary.agg(value="mean", error="sem", replicates="count")
        return found.assign(rounds=settings["rounds"], choices=settings["choices"])

    def _experiment(self, number: int) -> list[tuple]:
        """Smaller studies use the first agents of the largest."""
        settings, sizes = self.settings, self.settings["participants"]
        tested, truth, found = settings["parameter"], {}, {}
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

    def _confusion(self) -> list[tuple]:
        rows = []
        labels, count = self.settings["labels"], self.settings["confusion_agents"]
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
        settings, names = self.settings, list(self.ranges.index)
        normals = [generator(settings["seed"], "plan θ", a).normal(size=len(names)) for a in agents]
        medians = np.array([settings["theta"][name] for name in names])
        return pd.DataFrame(
            medians * np.exp(settings["spread"] * np.array(normals)), list(agents), names
        )

    @cached_property
    def _factor(self) -> np.ndarray:
        return gp_factor(self.main.task, self.settings["length_scale"])

    def play(self, estimator: Estimator, theta: pd.DataFrame, ranges: pd.Series) -> list[Block]:
        settings, task = self.settings, estimator.task
        shape, numbers = (settings["rounds"], settings["choices"]), range(settings["rounds"])
        blank = Rounds(np.zeros(shape, np.int32), np.zeros(shape), *np.ones((2, *shape), bool))
        grids: dict[tuple[str, int], np.ndarray] = {}
        for agent in theta.index:
            drawn = unit_grids(
                self._factor, len(numbers), generator(settings["seed"], "plan grids", agent)
            )
            rewards = task.reward_centre + task.reward_scale * (drawn - 0.5)
            grids |= {(agent, number): rewards[number] for number in numbers}
        shared = dict(ranges.add_prefix("range_"), length_scale=settings["length_scale"])
        return Simulator(task, grids, task.reward_scale / 100, settings["seed"]).play(
            playable(estimator),
            [Block(agent, "planned", tuple(numbers), blank) for agent in theta.index],
            theta.add_prefix("theta_").assign(**shared).to_dict("records"),
            "plan",
        )
