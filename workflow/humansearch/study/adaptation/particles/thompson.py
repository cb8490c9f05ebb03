"""One joint draw from a GP's posterior, without the posterior's covariance.

A draw f from the prior, plus the posterior mean of y - f - noise, is a draw from the posterior
(Matheron's rule). The prior is a sum of terms, and each needs only a small Cholesky factor.
"""

from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float, Int

from humansearch.models.gp.kernels import Kernel, covariances
from humansearch.models.history import History

# Added to a correlation matrix, which a long length-scale makes singular.
NUGGET = 1e-10


class Levels(NamedTuple):
    """Each feature's distinct values, and which of them each tile has."""

    values: Float[Array | np.ndarray, "*grids features levels"]
    of_tile: Int[Array | np.ndarray, "*grids features tiles"]

    @classmethod
    def of(cls, features: Float[np.ndarray, "*grids features tiles"], most: int) -> "Levels":
        rows = features.reshape(-1, features.shape[-1])
        found = [np.unique(row, return_inverse=True) for row in rows]
        values = np.array([np.pad(each, (0, most - len(each))) for each, _ in found])
        of_tile = np.array([index for _, index in found], np.int32)
        return cls(values.reshape(*features.shape[:-1], most), of_tile.reshape(features.shape))


class Normals(NamedTuple):
    """The standard normals behind one draw."""

    location: Float[Array | np.ndarray, "*draws width height"]
    features: Float[Array | np.ndarray, "*draws features levels"]
    noise: Float[Array | np.ndarray, "*draws entries"]


def posterior_draw(
    history: History,
    levels: Levels,
    kernel: Kernel,
    whitening: Float[Array, "entries entries"],
    noise_variance: ArrayLike,
    normals: Normals,
) -> Float[Array, "tiles"]:
    """`whitening` is this kernel's part of a `gp.Factor`."""
    seen, draw = history.tiles, _prior_draw(history, levels, kernel, normals)
    unexplained = history.rewards - draw[seen] - jnp.sqrt(noise_variance) * normals.noise
    return draw + (whitening @ unexplained) @ whitening @ covariances(history, kernel, seen)


def _prior_draw(
    history: History, levels: Levels, kernel: Kernel, normals: Normals
) -> Float[Array, "tiles"]:
    task, sds = history.task, jnp.sqrt(kernel.weights)
    # Location's kernel is a product over the axes, and the shorter's factor is a corner.
    axis = _root(np.arange(task.longest_step + 1) / task.longest_step, kernel.length_scales[0])
    by_x, by_y = axis[: task.width, : task.width], axis[: task.height, : task.height]
    draw = sds[0] * (by_x @ normals.location @ by_y.T).ravel()
    for term, (values, of_tile, normal) in enumerate(
        zip(*levels, normals.features, strict=True), 1
    ):
        draw += sds[term] * (_root(values, kernel.length_scales[term]) @ normal)[of_tile]
    return draw


def _root(
    places: Float[Array | np.ndarray, "places"], length_scale: Float[Array, ""]
) -> Float[Array, "places places"]:
    correlations = jnp.exp((places[:, None] - places) ** 2 * (-0.5 / length_scale**2))
    return jnp.linalg.cholesky(correlations + NUGGET * np.eye(len(places)), symmetrize_input=False)
