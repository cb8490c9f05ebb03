"""Reward grids: the thesis's peaks, and draws from a GP."""

import jax.numpy as jnp
import numpy as np
from jaxtyping import Float

from humansearch.models.gp.kernels import squared_exponential
from humansearch.tasks.grid import GridTask


def peak_grids(
    task: GridTask, count: int, rng: np.random.Generator, mean: float, sd: float, decay: float
) -> Float[np.ndarray, "count tiles"]:
    """Thesis 2.2.1: rewards fall exponentially from a peak of random height at a random tile."""
    distances = task.euclidean_distances()[rng.integers(task.n_tiles, size=count)]
    # A score is a share of the peak, so the peak must be positive.
    heights = np.maximum(rng.normal(mean, sd, size=(count, 1)), 1)
    return np.round(heights * np.exp(-decay * distances))


def gp_factor(task: GridTask, length_scale: float) -> Float[np.ndarray, "tiles tiles"]:
    """Times a vector of standard normals, this is a draw from the GP."""
    kernel = np.asarray(squared_exponential(task, length_scale, jnp.arange(task.n_tiles)))
    return np.linalg.cholesky(kernel + 1e-10 * np.eye(task.n_tiles))


def unit_grids(
    factor: Float[np.ndarray, "tiles tiles"], count: int, rng: np.random.Generator
) -> Float[np.ndarray, "count tiles"]:
    """Draws from a GP, each rescaled to run from 0 to 1 as in Wu et al.'s experiments."""
    values = rng.standard_normal((count, len(factor))) @ factor.T
    return (values - values.min(axis=1, keepdims=True)) / np.ptp(values, axis=1, keepdims=True)
