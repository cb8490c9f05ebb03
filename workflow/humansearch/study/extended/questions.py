"""The open questions, asked of the extended model. Each is asked again of agents for whom the
answer is no by construction, which shows what the fit would give anyway."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.analysis.null_test import null_test
from humansearch.analysis.statistics import Bootstrap, number, with_interval
from humansearch.analysis.summary import in_words
from humansearch.analysis.types import TypeSearch
from humansearch.inference.fit import Estimator
from humansearch.inference.recover import twins
from humansearch.inference.simulate import Simulator
from humansearch.models.general.fit import ScaleSearch
from humansearch.models.general.variants import FittedPriorMean
from humansearch.models.general.weights import with_weights
from humansearch.seeds import generator
from humansearch.tasks.rounds import Block

SEARCH = ScaleSearch(0.2, 8, 9)
# A test that finds planted types less often than this cannot say that there are none.
ENOUGH_POWER = 0.8


class Finding(NamedTuple):
    question: str
    answer: str
    measure: str
    people: str
    agents: str
    simulated_agents: str


@dataclass(frozen=True)
class Inquiry:
    estimator: Estimator
    simulator: Simulator
    blocks: Sequence[Block]
    fits: pd.DataFrame
    bootstrap: Bootstrap

    def uncertainty(self, groups: Mapping[str, pd.Series]) -> Iterator[Finding]:
        """Each group has a flag for each row of the fits. The GP's prior mean is fitted, since a
        person who expects little of unseen tiles would otherwise seem to avoid uncertainty."""
        free, fits, name = self._prior_mean, self._prior_mean_fits, "theta_uncertainty"
        indifferent = fits.assign(theta_uncertainty=0.0)
        theirs = twins(free, self.simulator, self.blocks, indifferent, "indifferent").fits[name]
        points = self._prior_mean_in_points(fits)

        def described(theta: pd.Series) -> str:
            return f"{self._median(theta)}; {statistics.count(theta < 0).text}"

        for who, rows in groups.items():
            gaps = (fits[name] - theirs)[rows]
            yield Finding(
                f"Do {who} avoid uncertainty?",
                _by_sign(self.bootstrap.paired(gaps), "No: they seek it.", "Yes."),
                "Median θ for uncertainty, and for how many it is negative",
                f"With the prior mean fitted (median {self._median(points[rows])} points): "
                f"{described(fits.loc[rows, name])}. With it fixed at {free.task.units[0]:g}: "
                f"{described(self.fits.loc[rows, name])}",
                described(theirs[rows]),
                "Agents who are indifferent to it",
            )

    def generalisation(self) -> Finding:
        narrow = self._with(length_scale=SEARCH.lowest)
        fits = narrow.fit_table(self.blocks)
        agents = self._agents(fits, "no generalisation")
        gains = fits["nll"] - self._free_fits["nll"]
        # Where both fits are the same one, only rounding parts them.
        theirs = (narrow.fit_table(agents)["nll"] - self._free.fit_table(agents)["nll"]).round(5)
        return Finding(
            "Does generalisation matter?",
            _by_sign(self.bootstrap.paired(gains - theirs), "Yes.", "No."),
            "Median gain in log likelihood from letting a reward bear on other tiles",
            self._median(gains),
            self._median(theirs),
            "Agents who do not generalise",
        )

    def reach(self) -> Iterator[Finding]:
        true = self._with(length_scale=None).fit_table(self.blocks)
        scales = self._free.fit_table(self._agents(true, "true reach"))["length_scale"]
        for condition, rows in true.groupby("condition").indices.items():
            fitted, theirs = self._free_fits["length_scale"].iloc[rows], scales.iloc[rows]
            scale = true["length_scale"].iloc[rows[0]]
            gap = self.bootstrap.paired(np.log(fitted / theirs))
            yield Finding(
                f"Is it too narrow on {condition} grids, whose length-scale is {scale:g}?",
                _by_sign(gap, "No: it is too wide.", "Yes."),
                "Median fitted length-scale, in tiles",
                self._median(fitted),
                self._median(theirs),
                "Agents who use the true one",
            )

    def children(self, young: pd.Series) -> Finding:
        """`young` has a flag for each row of the fits."""
        free, people = self._prior_mean, self._prior_mean_fits
        rng, theta = generator(self.simulator.seed, "shuffled ages"), list(free.model.parameters)
        shuffled, columns = people.copy(), [*theta, *free.model.constants]
        for rows in people.groupby("condition").indices.values():
            shuffled.loc[rows, columns] = people.loc[rng.permutation(rows), columns].to_numpy()

        def differences(fits: pd.DataFrame) -> str:
            # Its θ is the prior mean times the slope of reward, and would repeat that slope.
            values = fits[theta].drop(columns="theta_prior_mean")
            values["prior_mean_in_points"] = self._prior_mean_in_points(fits)
            found = {
                str(name): self.bootstrap.medians_apart(each[young].dropna(), each[~young].dropna())
                for name, each in values.items()
            }
            kept = statistics.passing_holm(found)
            return "; ".join(f"{in_words(name)} {_plain(each)}" for name, each in kept.items())

        in_people = differences(people)
        agents = twins(free, self.simulator, self.blocks, shuffled, "shuffled ages").fits
        in_agents = differences(agents)
        answer = "Unclear: agents differ too." if in_agents else "Yes."
        return Finding(
            "Do children differ from adults?",
            answer if in_people else "Not reliably.",
            "Children's median less adults', with the prior mean fitted, wherever it passes "
            "Holm's correction",
            in_people or "None",
            in_agents or "None",
            "Agents whose parameters were shuffled between the ages",
        )

    def types(self, search: TypeSearch, populations: int, separation: float) -> Finding:
        """Populations with two types, so many SDs apart, measure the test's power."""
        shared = (self.estimator, self.simulator, search, self.fits, self.blocks)
        without, planted = (
            null_test(*shared, populations, partial(population, separation=apart))
            for apart in (0, separation)
        )
        return types_found(without, planted, separation)

    def _prior_mean_in_points(self, fits: pd.DataFrame) -> pd.Series:
        slopes = {c: fits[f"theta_{c}"] / fits[f"range_{c}"] for c in ("prior_mean", "reward")}
        ratio = slopes["prior_mean"] / slopes["reward"]
        centre, scale = self.simulator.task.units
        return centre + scale * ratio

    def _with(self, **changes: object) -> Estimator:
        return replace(self.estimator, model=replace(self.estimator.model, **changes))  # type: ignore[type-var]

    @cached_property
    def _prior_mean(self) -> Estimator:
        return replace(self.estimator, model=FittedPriorMean.of(self.estimator.model))  # type: ignore[arg-type]

    @cached_property
    def _prior_mean_fits(self) -> pd.DataFrame:
        return self._prior_mean.fit_table(self.blocks)

    @cached_property
    def _free(self) -> Estimator:
        return self._with(free_length_scale=True, scale_search=SEARCH)

    @cached_property
    def _free_fits(self) -> pd.DataFrame:
        return self._free.fit_table(self.blocks)

    def _agents(self, truth: pd.DataFrame, stage: str) -> list[Block]:
        return self.simulator.play(
            self.estimator.model, self.blocks, self.estimator.stored(truth, self.blocks), stage
        )

    def _median(self, values: pd.Series) -> str:
        return _plain(self.bootstrap.median(values))


def _plain(found: Measure) -> str:
    return found.text if np.isnan(found.low) else with_interval(found.value, found.low, found.high)


def _by_sign(gap: Measure, above: str, below: str) -> str:
    """From each person's value less their agent's."""
    if gap.low > 0:
        return above
    return below if gap.high < 0 else "Not reliably: people are like these agents."


def types_found(without: pd.DataFrame, planted: pd.DataFrame, separation: float) -> Finding:
    """From `null_test` on populations without types, and on populations with them."""
    sample = without.iloc[0]
    null, typed = (table[table["weights"] == "fitted"] for table in (without, planted))
    # The gain is 0 wherever one cluster is best.
    bar = null["bic_gain"].max()
    power = statistics.count(typed["bic_gain"] > bar)
    if sample["bic_gain"] > bar:
        verdict = "Perhaps: people are more clustered than every population without types."
    elif power.value >= ENOUGH_POWER:
        verdict = f"None as distinct as {separation:g} SDs apart."
    else:
        verdict = "Cannot tell: this test misses types."
    in_people = f"{sample['k']:g} clusters, better than one by {number(sample['bic_gain'])} in BIC"
    in_null = (
        f"Up to {null['k'].max():g} clusters; {(null['bic_gain'] >= sample['bic_gain']).sum()} of "
        f"{len(null)} look at least as clustered as the people"
    )
    return Finding(
        "Do types of people remain?",
        f"{verdict} Two simulated types, {separation:g} SDs apart, are found in {power.text}.",
        "The best number of clusters of the weights, by BIC",
        in_people if sample["k"] > 1 else "One cluster",
        in_null if bar > 0 else "One cluster in each",
        "Populations without types",
    )


def population(fits: pd.DataFrame, rng: np.random.Generator, separation: float) -> pd.DataFrame:
    """θ has the sample's mean and covariance. It is two Gaussians of equal share, so many of their
    SDs apart along the direction in which people differ most; at 0 they are one."""
    theta = fits.filter(regex="^theta_")
    variances, directions = np.linalg.eigh(theta.cov())
    normals, sides = rng.standard_normal(theta.shape), rng.permutation(len(fits)) % 2 - 0.5
    normals[:, -1] = (normals[:, -1] + separation * sides) / np.hypot(1, separation / 2)
    drawn = theta.mean().to_numpy() + normals * np.sqrt(variances.clip(0)) @ directions.T
    return with_weights(fits.assign(**dict(zip(theta, drawn.T, strict=True))))
