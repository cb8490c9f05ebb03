"""What a study of a given size could find, from simulated experiments with two groups or levels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from jaxtyping import Float
from tqdm import trange

from humansearch.analysis import statistics
from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.selection import winners
from humansearch.inference.simulate import Simulator
from humansearch.lab.plan.population import PlannedPopulation, Scores, in_units
from humansearch.lab.plan.rounds import Deal, fresh_grids
from humansearch.lab.settings import Plan
from humansearch.seeds import generator
from humansearch.settings.setups import World
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block

PILOT_AGENTS, USUAL_CORRELATION = 32, 0.5
# The second group of the false-positive test comes from the first's population.
FIRST, SAME, SHIFTED = GROUPS = ("first", "same", "shifted")


@dataclass(frozen=True)
class PowerAnalysis:
    """The first of the `estimators` is tested. `alike` is the correlation between levels."""

    plan: Plan
    estimators: Mapping[str, Estimator]
    deal: Deal
    seed: int
    populations: Mapping[str, PlannedPopulation]
    alike: Float[np.ndarray, "parameters"] | float = USUAL_CORRELATION

    @property
    def main(self) -> str:
        return next(iter(self.estimators))

    @classmethod
    def on_fresh_grids(
        cls, plan: Plan, estimators: Mapping[str, Estimator], world: World
    ) -> "PowerAnalysis":
        """With the plan's log-normal θ, in units of the median ranges under random play."""
        deal = fresh_grids(GridTask.of(world), plan.rounds[0], plan.choices[0], world.seed)
        analysis = cls(plan, estimators, deal, world.seed, {})
        estimator = estimators[analysis.main]
        names = [name for name in estimator.model.parameters if name.startswith("theta_")]
        shared = {"length_scale": plan.length_scale}
        pilots = pd.DataFrame(0.0, [f"pilot {n}" for n in range(PILOT_AGENTS)], names)
        fits = estimator.fit_table(analysis.play(analysis.main, pilots, shared))
        usual = float(np.median(list(plan.theta.values())))
        medians = [plan.theta.get(name.removeprefix("theta_"), usual) for name in names]
        population = PlannedPopulation(
            names,
            lambda scores: np.exp(plan.spread * scores) * medians,
            root=np.eye(len(names)),
            constants=fits.filter(regex="^range_").median().to_dict() | shared,
        )
        return replace(analysis, populations=dict.fromkeys(estimators, population))

    @property
    def tested(self) -> str:
        population = self.populations[self.main]
        names = {name.removeprefix("theta_"): name for name in population.names}
        if not (name := names.get(self.plan.parameter.removeprefix("theta_") or next(iter(names)))):
            raise StudyError(
                f"The model has no parameter {self.plan.parameter}. Use one of: {', '.join(names)}."
            )
        if population.at(np.outer([-3, 3], np.ones(len(names))))[name].nunique() == 1:
            raise StudyError(
                f"Everybody in this population has the same {name}, so a difference "
                "in SDs is none. Choose another --parameter."
            )
        return name

    def results(self, labels: Mapping[str, str]) -> pd.DataFrame:
        """A row for each quantity, with its Monte Carlo standard error and 95% interval."""
        tested = self.tested
        replicates = trange(self.plan.replicates, desc="experiments", delay=10, mininterval=10)
        rows = [row for number in replicates for row in self._experiment(number, tested)]
        keys = ["quantity", "of", "participants"]
        table = pd.DataFrame([*rows, *self._confusion(labels)], columns=[*keys, "value"])
        groups = table.groupby(keys, sort=False, dropna=False)["value"]
        columns = [*keys, "value", "error", "replicates", "low", "high"]
        summaries = [(*key, *_summary(values, key[0] != "recovery")) for key, values in groups]
        found = pd.DataFrame(summaries, columns=columns)
        return found.assign(rounds=self.plan.rounds[0], choices=self.plan.choices[0])

    def _experiment(self, number: int, tested: str) -> list[tuple]:
        """Smaller studies use the first agents of the largest."""
        sizes = self.plan.participants
        population = self.populations[self.main]
        scores: dict[str, Scores] = {}
        truth, found = {}, {}
        for group in GROUPS:
            agents = [f"{number} {group} {n}" for n in range(max(sizes))]
            scores[group] = self.scores(population, agents)
            if self.plan.paired and group != FIRST:
                fresh = np.sqrt(1 - np.square(self.alike)) * scores[group]
                scores[group] = self.alike * scores[FIRST] + fresh
            if group == SHIFTED:
                scores[group][:, population.names.index(tested)] += self.plan.difference
            truth[group] = population.at(scores[group]).set_axis(agents)
            played = self.play(self.main, truth[group], population.constants)
            fits = self.estimators[self.main].fit_table(played)
            found[group] = in_units(fits, population.constants)
        rows: list[tuple] = []
        for size in sizes:
            for quantity, group in (("power", SHIFTED), ("false_positive_rate", SAME)):
                p = self._p(found[FIRST][tested][:size], found[group][tested][:size])
                rows.append((quantity, tested, size, float(p < SIGNIFICANCE)))
        for name in population.names:
            made, fitted = (pd.concat([side[FIRST], side[SAME]])[name] for side in (truth, found))
            tau = statistics.kendall(made, fitted).value if fitted.nunique() > 1 else 0
            if made.nunique() == 1:  # everybody is alike, so there is no order to recover
                tau = np.nan
            rows.append(("recovery", name, np.nan, tau))
        return [(quantity, name.removeprefix("theta_"), *rest) for quantity, name, *rest in rows]

    def _p(self, first: pd.Series, second: pd.Series) -> float:
        if not self.plan.paired:
            return statistics.rank_sum_p(first, second)
        return statistics.signed_rank_p(first - second.to_numpy())

    def _confusion(self, labels: Mapping[str, str]) -> list[tuple]:
        rows = []
        for made, population in self.populations.items():
            agents = [f"{made} {n}" for n in range(self.plan.confusion_agents)]
            truth = population.at(self.scores(population, agents)).set_axis(agents)
            blocks = self.play(made, truth, population.constants)
            aic = pd.DataFrame(
                {n: each.fit_table(blocks)["aic"] for n, each in self.estimators.items()}
            )
            for name, wins in winners(aic / 2).items():
                rows += [
                    (f"chosen for {labels[made]}", labels[name], np.nan, float(w)) for w in wins
                ]
        return rows

    def scores(self, population: PlannedPopulation, agents: Sequence[str]) -> Scores:
        normals = [
            generator(self.seed, "plan θ", a).normal(size=len(population.names)) for a in agents
        ]
        return np.array(normals) @ population.root.T

    def play(
        self, model: str, parameters: pd.DataFrame, constants: Mapping[str, float]
    ) -> list[Block]:
        """A block for each row of `parameters`, whose index names the agents."""
        estimator = self.estimators[model]
        dealt = [self.deal(agent) for agent in parameters.index]
        payoffs = {(block.name, n): pay for block, each in dealt for n, pay in enumerate(each)}
        rows = [{**constants, **row} for row in parameters.to_dict("records")]
        simulator = Simulator(estimator.task, payoffs, self.seed)
        return simulator.play(estimator.model, [block for block, _ in dealt], rows, "plan")


def _summary(values: pd.Series, is_rate: bool) -> tuple[float, float, int, float, float]:
    """A rate's interval is exact, and its error is Agresti and Coull's, which is never 0."""
    if not is_rate:
        found = statistics.mean(values)
        return found.value, values.sem(), found.n, found.low, found.high
    found = statistics.count(values)
    share = (values.sum() + 2) / (found.n + 4)
    return found.value, np.sqrt(share * (1 - share) / (found.n + 4)), found.n, found.low, found.high
