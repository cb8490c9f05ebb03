"""Gaussian mixtures, many at a time. Each is the fit of scikit-learn's GaussianMixture, from the
same k-means starts, whose own loop spends most of its time outside the arithmetic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int
from sklearn import config_context
from sklearn.cluster import KMeans

TOLERANCE, MOST_STEPS = 1e-3, 100
# Memory grows with this many people × starts, and not with the number of samples.
ROWS_AT_ONCE = 20_000
Values = Float[np.ndarray, "people features"]


class Mixture(NamedTuple):
    means: Float[np.ndarray, "k features"]
    # A cluster's log joint density is its row, times `_moments` of a person.
    coefficients: Float[np.ndarray, "k moments"]

    def log_densities(self, values: Values) -> Float[np.ndarray, "people"]:
        return _normalised(self.coefficients @ _moments(values))[0]

    def probabilities(self, values: Values) -> Float[np.ndarray, "people k"]:
        return _normalised(self.coefficients @ _moments(values))[1].T

    def bic(self, values: Values) -> float:
        k, size = self.means.shape
        free = k * (size * (size + 3) // 2 + 1) - 1
        return -2 * self.log_densities(values).sum() + free * np.log(len(values))


class Start(NamedTuple):
    """A sample, and the splits of it from which its mixture is fitted."""

    values: Values
    k: int
    labels: Int[np.ndarray, "starts people"]

    @classmethod
    def of(cls, values: Values, k: int, starts: int, state: int) -> "Start":
        shared = np.random.RandomState(state)
        # The checks would take longer than such small fits.
        with config_context(assume_finite=True, skip_parameter_validation=True):
            return cls(
                values,
                k,
                np.array(
                    [
                        KMeans(k, n_init=1, random_state=shared).fit(values).labels_
                        for _ in range(starts)
                    ]
                ),
            )


def fit_mixtures(samples: Sequence[Start], floor: float) -> list[Mixture]:
    """The best of each sample's starts. All have one K. `floor` is added to every variance."""
    runs = [(sample.values, labels) for sample in samples for labels in sample.labels]
    size = max(1, ROWS_AT_ONCE // max(len(values) for values, _ in runs))
    parts = [
        _maximise(runs[first : first + size], samples[0].k, floor)
        for first in range(0, len(runs), size)
    ]
    heights, means, coefficients = map(np.concatenate, zip(*parts, strict=True))
    own = np.split(np.arange(len(runs)), np.cumsum([len(sample.labels) for sample in samples])[:-1])
    return [
        Mixture(means[best], coefficients[best])
        for best in (rows[heights[rows].argmax()] for rows in own)
    ]


def _maximise(
    runs: Sequence[tuple[Values, np.ndarray]], k: int, floor: float
) -> tuple[np.ndarray, ...]:
    """Expectation-maximisation. Each run's mean log density, means and coefficients."""
    longest, size = max(len(values) for values, _ in runs), runs[0][0].shape[1]
    moments, shares = (
        np.zeros((len(runs), 1 + size + size**2, longest)),
        np.zeros((len(runs), k, longest)),
    )
    for place, (values, labels) in enumerate(runs):  # padding has moments of 0, and so no weight
        moments[place, :, : len(values)], shares[place, labels, np.arange(len(labels))] = (
            _moments(values),
            1,
        )
    means, coefficients = _clusters(shares @ moments.mT, size, floor)
    heights, active = np.full(len(runs), -np.inf), np.arange(len(runs))
    for _ in range(MOST_STEPS):
        densities, shares = _normalised(coefficients[active] @ moments)
        means[active], coefficients[active] = _clusters(shares @ moments.mT, size, floor)
        before, heights[active] = (
            heights[active],
            np.average(densities, axis=1, weights=moments[:, 0]),
        )
        going = np.abs(heights[active] - before) >= TOLERANCE
        if not going.any():
            break
        active, moments = active[going], moments[going]
    return heights, means, coefficients


def _clusters(
    sums: Float[np.ndarray, "runs k moments"], size: int, floor: float
) -> tuple[Float[np.ndarray, "runs k features"], Float[np.ndarray, "runs k moments"]]:
    counts = sums[..., :1] + 10 * np.finfo(float).eps
    means, squares = sums[..., 1 : 1 + size] / counts, sums[..., 1 + size :] / counts
    covariance = (
        squares.reshape(*means.shape, size)
        - means[..., None] * means[..., None, :]
        + floor * np.eye(size)
    )
    precision = np.linalg.inv(covariance)
    pull = (precision @ means[..., None])[..., 0]
    spread = (pull * means).sum(axis=-1) + np.linalg.slogdet(2 * np.pi * covariance)[1]
    constant = np.log(counts / counts.sum(axis=1, keepdims=True)) - spread[..., None] / 2
    return means, np.concatenate([constant, pull, -precision.reshape(squares.shape) / 2], axis=-1)


def _moments(values: Values) -> Float[np.ndarray, "moments people"]:
    return np.vstack(
        [np.ones(len(values)), values.T, (values.T[:, None] * values.T).reshape(-1, len(values))]
    )


def _normalised(
    log_joint: Float[np.ndarray, "*runs k people"],
) -> tuple[Float[np.ndarray, "*runs people"], Float[np.ndarray, "*runs k people"]]:
    highest = log_joint.max(axis=-2, keepdims=True)
    odds = np.exp(log_joint - highest)
    total = odds.sum(axis=-2, keepdims=True)
    return (highest + np.log(total))[..., 0, :], odds / total
