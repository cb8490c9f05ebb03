"""The Gaussian process that best describes a study's grids, by marginal likelihood.

People favour the tiles that paid, so the mean of what they saw overstates the grids. The likelihood
is not misled, since each choice depended only on rewards that it also holds.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from jaxtyping import Bool, Float, Int
from scipy import optimize, special

# So many rewards fix a length-scale to within about 3%. The mean is then found from more.
REWARDS_FOR_SCALE, REWARDS_FOR_MEAN, MOST_ROUNDS = 4000, 100_000, 2000
SHORTEST_SCALE = 0.2
# The noise variance, as a share of the grids' variance.
LEAST_NOISE, MOST_NOISE = 1e-6, 10.0
# The rounds that it takes to put an interval on a mean.
FEWEST_ROUNDS = 5


class Sightings(NamedTuple):
    """Different tiles of some rounds, and what they paid."""

    distances: Int[np.ndarray, "rounds tiles tiles"]  # squared
    rewards: Float[np.ndarray, "rounds tiles"]
    seen: Bool[np.ndarray, "rounds tiles"]  # False on padding

    @classmethod
    def of(cls, tiles: pd.DataFrame, most_rewards: int) -> Self:
        """Evenly spaced rounds, with about so many rewards."""
        grids = tiles["grid"].unique()
        count = np.clip(most_rewards * len(grids) // len(tiles), 1, min(len(grids), MOST_ROUNDS))
        kept = tiles[tiles["grid"].isin(grids[np.arange(count) * len(grids) // count])]
        rows, columns = pd.factorize(kept["grid"])[0], kept.groupby("grid").cumcount().to_numpy()
        values = np.zeros((4, count, columns.max() + 1))
        values[:, rows, columns] = kept[["x", "y", "reward"]].assign(seen=1).to_numpy(float).T
        x, y = values[:2].astype(np.int16)
        distances = (x[:, None] - x[..., None]) ** 2 + (y[:, None] - y[..., None]) ** 2
        return cls(distances, values[2], values[3] > 0)

    def whitened(
        self, length_scale: float, noise: float
    ) -> tuple[Float[np.ndarray, "2 rounds tiles"], float]:
        """L⁻¹1 and L⁻¹y, where LLᵀ is a round's covariance; and the sum of log |L|."""
        (rounds, size), seen = self.seen.shape, self.seen
        kernel = np.exp(-0.5 * np.arange(self.distances.max() + 1) / length_scale**2)
        # NumPy has no batched triangular solve. With 1 and y as further rows, the factor holds it.
        bordered, diagonal = np.zeros((rounds, size + 2, size + 2)), np.arange(size + 2)
        bordered[:, :size, :size] = kernel[self.distances] * seen[:, None] * seen[..., None]
        bordered[:, size, :size], bordered[:, size + 1, :size] = seen, self.rewards
        bordered[:, diagonal[:size], diagonal[:size]] = 1 + noise * seen
        bordered[:, diagonal[size:], diagonal[size:]] = 1e100
        factor = np.linalg.cholesky(bordered)
        log_determinant = np.log(factor[:, diagonal[:size], diagonal[:size]]).sum()
        return factor[:, size:, :size].swapaxes(0, 1), log_determinant

    def loss(self, logs: Sequence[float]) -> float:
        """At the logs of a length-scale and a noise, with the best mean and variance for them."""
        (ones, rewards), log_determinant = self.whitened(*np.exp(logs))
        residuals = rewards - ones * (ones * rewards).sum() / (ones**2).sum()
        return log_determinant + self.seen.sum() / 2 * np.log((residuals**2).sum())


class Landscape(NamedTuple):
    length_scale: float  # NaN if the rewards say nothing of it
    mean: float  # the GP's prior mean
    margin: float  # half the width of its 95% interval; NaN if that cannot be known


def landscape_of(tiles: pd.DataFrame, longest_side: int) -> Landscape:
    """`tiles` has the columns grid, x, y and reward, with no tile twice in a grid."""
    varied = tiles.groupby("grid")["reward"].transform("nunique") > 1
    if not varied.any():
        return Landscape(np.nan, tiles["reward"].mean(), np.nan)
    low, span = tiles["reward"].min(), np.ptp(tiles["reward"])
    # Rounded, so that the search takes the same steps in any units.
    tiles = tiles.assign(reward=((tiles["reward"] - low) / span).round(10))
    length_scale, noise = _likeliest(Sightings.of(tiles[varied], REWARDS_FOR_SCALE), longest_side)
    (ones, rewards), _ = Sightings.of(tiles, REWARDS_FOR_MEAN).whitened(length_scale, noise)
    weight, rounds, margin = (ones**2).sum(), len(ones), np.nan
    mean = (ones * rewards).sum() / weight
    if rounds >= FEWEST_ROUNDS:
        # From the scatter between rounds, which holds for grids that no GP made too.
        scatter = (ones * (rewards - mean * ones)).sum(axis=1).std(ddof=1)
        margin = special.stdtrit(rounds - 1, 0.975) * scatter * np.sqrt(rounds) / weight
    return Landscape(length_scale, low + span * mean, span * margin)


def _likeliest(sightings: Sightings, longest_side: int) -> tuple[float, float]:
    """The length-scale and the noise, to three digits."""
    bounds = np.log([(SHORTEST_SCALE, 2 * longest_side), (LEAST_NOISE, MOST_NOISE)])
    scan = product(np.linspace(bounds[0, 0], bounds[0, 1], 8)[1:-1], np.log([1e-3, 0.3]))
    start = np.array(min(scan, key=sightings.loss))
    found = optimize.minimize(
        sightings.loss,
        start,
        method="Nelder-Mead",
        bounds=bounds,
        options={
            "initial_simplex": start + np.array([[0, 0], [0.2, 0], [0, -1]]),
            "xatol": 0.01,
            "fatol": 0.01,
        },
    )
    length_scale, noise = (float(f"{each:.3g}") for each in np.exp(found.x))
    return length_scale, noise
