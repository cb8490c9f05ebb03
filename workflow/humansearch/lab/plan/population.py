"""The people of a planned study. Each has a standard normal score on each parameter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from jaxtyping import Float
from scipy import stats
from statsmodels.stats.correlation_tools import corr_clipped

from humansearch.errors import StudyError
from humansearch.models.full import FullModel
from humansearch.models.interface import BOUND, Parameter

FEWEST_PILOTS = 5
# A θ is taken as normal on the scale asinh(θ / this): like its logarithm, but with room for zero.
SMALL_THETA = 0.5
Scores = Float[np.ndarray, "people parameters"]


@dataclass(frozen=True)
class PlannedPopulation:
    names: list[str]
    values_at: Callable[[Scores], Float[np.ndarray, "people parameters"]]
    root: Float[np.ndarray, "parameters parameters"]  # of the scores' correlations
    constants: Mapping[str, float]  # what the model reads beside its parameters: the units of θ

    def at(self, scores: Scores) -> pd.DataFrame:
        return pd.DataFrame(self.values_at(scores), columns=self.names)


def like_pilot(model: FullModel, fits: pd.DataFrame) -> PlannedPopulation:
    """Normal on each parameter's own scale, and cut off at its bounds, as the fits are."""
    if len(fits) < FEWEST_PILOTS:
        raise StudyError(f"A pilot needs at least {FEWEST_PILOTS} fits, and this has {len(fits)}.")
    constants = fits.filter(regex="^range_").median().to_dict()
    values = in_units(fits, constants)[list(model.parameters)]
    moments = map(_moments, model.parameters.values(), values.to_numpy(float).T)
    means, spreads = np.transpose(list(moments))
    alike = _as_correlation(values.round(6).corr("kendall").fillna(0).to_numpy(copy=True))
    np.fill_diagonal(alike, 1)
    root = np.linalg.cholesky(corr_clipped(alike, 1e-3))

    def values_at(scores: Scores) -> Float[np.ndarray, "people parameters"]:
        latents = (means + spreads * scores).T
        return np.column_stack(list(map(_value_at, model.parameters.values(), latents)))

    return PlannedPopulation(list(model.parameters), values_at, root, constants)


def in_units(fits: pd.DataFrame, constants: Mapping[str, float]) -> pd.DataFrame:
    """Each person's θ has units of their own, which these ranges replace."""
    fits = fits.copy()
    for name, value in constants.items():
        if name.startswith("range_") and (theta := name.replace("range_", "theta_", 1)) in fits:
            fits[theta] = fits[theta] / fits[name] * value
    return fits


def between_levels(
    population: PlannedPopulation, fits: pd.DataFrame, within: str
) -> Float[np.ndarray, "parameters"]:
    """How each parameter correlates between a person's levels, on average."""
    people = in_units(fits, population.constants).round(6)
    wide = people.pivot(index="participant", columns=within, values=population.names)
    pairs = list(combinations(people[within].unique(), 2))
    taus = [
        [wide[name][a].corr(wide[name][b], "kendall") for a, b in pairs]
        for name in population.names
    ]
    return _as_correlation(np.nan_to_num(taus).mean(axis=1))


def _as_correlation(tau: np.ndarray) -> np.ndarray:
    """Of normal scores with this rank correlation."""
    return np.sin(np.pi * tau / 2)


def _value_at(parameter: Parameter, latents: Float[np.ndarray, "people"]) -> np.ndarray:
    if parameter.high == np.inf:
        return np.maximum(SMALL_THETA * np.sinh(latents), parameter.low)
    return np.clip(parameter.at(latents.clip(-BOUND, BOUND)), parameter.low, parameter.high)


def _moments(parameter: Parameter, values: Float[np.ndarray, "people"]) -> tuple[float, float]:
    """A value at a bound says only that the person lies there or beyond."""
    if parameter.high == np.inf:
        latents, low, high = np.arcsinh(values / SMALL_THETA), parameter.low, np.inf
    else:
        latents, low, high = np.asarray(parameter.coordinate_of(values)), -BOUND, BOUND
    below, above = latents <= low + 1e-6, latents >= high - 1e-6
    if len(np.unique(latents[~below & ~above].round(6))) < 2:
        return float(latents.mean()), float(latents.std())
    return stats.norm.fit(
        stats.CensoredData(latents[~below & ~above], left=latents[below], right=latents[above])
    )
