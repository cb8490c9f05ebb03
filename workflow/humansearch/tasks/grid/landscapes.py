"""Reward grids: the thesis's peaks, and draws from a GP."""

from typing import Protocol

import numpy as np
from jaxtyping import Float


class Layout(Protocol):
    def euclidean_distances(self) -> Float[np.ndarray, "tiles tiles"]: ...


def peak_grids(
    board: Layout, count: int, rng: np.random.Generator, mean: float, sd: float, decay: float
) -> Float[np.ndarray, "count tiles"]:
    """Thesis 2.2.1: rewards fall exponentially from a peak of random height at a random tile."""
    between = board.euclidean_distances()
    distances = between[rng.integers(len(between), size=count)]
    # A score is a share of the peak, so the peak must be positive.
    heights = np.maximum(rng.normal(mean, sd, size=(count, 1)), 1)
    return np.round(heights * np.exp(-decay * distances))


def gp_factor(board: Layout, length_scale: float) -> Float[np.ndarray, "tiles tiles"]:
    """Times a vector of standard normals, this is a draw from the GP."""
    kernel = np.exp(-0.5 * (board.euclidean_distances() / length_scale) ** 2)
    return np.linalg.cholesky(kernel + 1e-10 * np.eye(len(kernel)))


def unit_grids(
    factor: Float[np.ndarray, "tiles tiles"], count: int, rng: np.random.Generator
) -> Float[np.ndarray, "count tiles"]:
    """Draws from a GP, each rescaled to run from 0 to 1 as in Wu et al.'s experiments."""
    values = rng.standard_normal((count, len(factor))) @ factor.T
    return (values - values.min(axis=1, keepdims=True)) / np.ptp(values, axis=1, keepdims=True)
