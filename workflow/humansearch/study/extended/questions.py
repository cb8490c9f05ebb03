"""The open questions, asked of the extended model. Each is asked again of agents for whom the
answer is no by construction, which shows what the fit would give anyway."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.analysis.null_test import null_test
from humansearch.analysis.statistics import Bootstrap, number, with_interval
from humansearch.analysis.summary import in_words
from humansearch.analysis.types import Mixtures
from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.data.seeds import generator
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.models.general.fit import ScaleSearch
from humansearch.models.general.weights import with_weights
from humansearch.tasks.rounds import Block

SEARCH = ScaleSearch(0.2, 8, 9)


class Answer(NamedTuple):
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

    def uncertainty(self) -> Answer:
        twins = self._agents(self.fits.assign(theta_uncertainty=0.0), "indifferent")
        own, theirs = (
            self.fits["theta_uncertainty"],
            self.estimator.fit_table(twins)["theta_uncertainty"],
        )
        return Answer(
            "Do people avoid uncertainty?",
            _by_sign(self.bootstrap.paired(own - theirs), "No: they seek it.", "Yes."),
            "Median θ for uncertainty, and for how many it is negative",
            f"{self._median(own)}; {statistics.count(own < 0).text}",
            f"{self._median(theirs)}; {statistics.count(theirs < 0).text}",
            "Agents who are indifferent to it",
        )

    def generalisation(self) -> Answer:
        narrow = self._with(length_scale=SEARCH.lowest)
        fits = narrow.fit_table(self.blocks)
        twins = self._agents(fits, "no generalisation")
        own = fits["nll"] - self._free_fits["nll"]
        # Where both fits are the same one, only rounding parts them.
        theirs = (narrow.fit_table(twins)["nll"] - self._free.fit_table(twins)["nll"]).round(5)
        return Answer(
            "Does generalisation matter?",
            _by_sign(self.bootstrap.paired(own - theirs), "Yes.", "No."),
            "Median gain in log likelihood from letting a reward bear on other tiles",
            self._median(own),
            self._median(theirs),
            "Agents who do not generalise",
        )

    def reach(self) -> Iterator[Answer]:
        true = self._with(length_scale=None).fit_table(self.blocks)
        scales = self._free.fit_table(self._agents(true, "true reach"))["length_scale"]
        for condition, rows in true.groupby("condition").indices.items():
            own, theirs = self._free_fits["length_scale"].iloc[rows], scales.iloc[rows]
            yield Answer(
                (
                    f"Is it too narrow on {condition} grids, whose length-scale is "
                    f"{true['length_scale'].iloc[rows[0]]:g}?"
                ),
                _by_sign(
                    self.bootstrap.paired(np.log(own / theirs)), "No: it is too wide.", "Yes."
                ),
                "Median fitted length-scale, in tiles",
                self._median(own),
                self._median(theirs),
                "Agents who use the true one",
            )

    def children(self, young: pd.Series) -> Answer:
        """`young` has a flag for each row of the fits."""
        rng, theta = (
            generator(self.simulator.seed, "shuffled ages"),
            list(self.estimator.model.parameters),
        )
        shuffled = self.fits.copy()
        columns = [*theta, *self.estimator.model.constants]
        for rows in self.fits.groupby("condition").indices.values():
            shuffled.loc[rows, columns] = self.fits.loc[rng.permutation(rows), columns].to_numpy()

        def differences(fits: pd.DataFrame) -> str:
            found = {
                name: self.bootstrap.medians_apart(fits.loc[young, name], fits.loc[~young, name])
                for name in theta
            }
            kept = multipletests([each.p for each in found.values()], SIGNIFICANCE, "holm")[0]
            return "; ".join(
                f"{in_words(name)} {_plain(each)}"
                for (name, each), own in zip(found.items(), kept, strict=True)
                if own
            )

        own, theirs = (
            differences(self.fits),
            differences(self.estimator.fit_table(self._agents(shuffled, "shuffled ages"))),
        )
        return Answer(
            "Do children differ from adults?",
            "Not reliably." if not own else "Unclear: agents differ too." if theirs else "Yes.",
            "Children's median less adults', wherever it passes Holm's correction",
            own or "None",
            theirs or "None",
            "Agents whose parameters were shuffled between the ages",
        )

    def types(self, mixtures: Mixtures, floor: float, populations: int) -> Answer:
        found = null_test(
            self.estimator,
            self.simulator,
            mixtures,
            floor,
            self.fits,
            self.blocks,
            populations,
            _one_population,
        )
        own, null = found.iloc[0], found[found["weights"] == "fitted"]
        as_clustered = int((null["bic_gain"] >= own["bic_gain"]).sum())
        verdict, in_people, in_null = "No.", "One cluster", "One cluster in each"
        if own["k"] > 1:
            perhaps = "Perhaps: people are more clustered than every one of these populations."
            verdict = "Not shown." if as_clustered else perhaps
            in_people = (
                f"{own['k']:g} clusters, better than one by {number(own['bic_gain'])} in BIC"
            )
        if null["k"].max() > 1:
            in_null = (
                f"Up to {null['k'].max():g} clusters; "
                f"{as_clustered} of {len(null)} look at least as clustered as the people"
            )
        return Answer(
            "Do types of people remain?",
            verdict,
            "The best number of clusters of the weights, by BIC",
            in_people,
            in_null,
            "Populations without types",
        )

    def _with(self, **changes: object) -> Estimator:
        return replace(self.estimator, model=replace(self.estimator.model, **changes))  # type: ignore[type-var]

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
    return (
        above
        if gap.low > 0
        else below
        if gap.high < 0
        else "Not reliably: people are like these agents."
    )


def _one_population(fits: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """θ is one Gaussian, with the sample's mean and covariance."""
    theta = fits.filter(regex="^theta_")
    drawn = rng.multivariate_normal(theta.mean(), theta.cov(), len(fits), method="eigh")
    return with_weights(fits.assign(**dict(zip(theta, drawn.T, strict=True))))
