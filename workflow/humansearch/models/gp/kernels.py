"""How alike the GP takes two tiles to be: by their places, and by any features that they have."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float, Int

from humansearch.errors import StudyError
from humansearch.io.user_code import described
from humansearch.models.history import History
from humansearch.tasks.grid.task import GridTask

CHECKED_TILES, CHECKED_SCALES = 400, (0.3, 1.0, 3.0, 30.0)


class Kernel(NamedTuple):
    """Σ weight · exp(-d² / 2ℓ²), with one term for location and then one for each feature.

    Distances are shares of the range: of the grid's longer side, or of a feature's 0 to 1.
    """

    weights: Float[Array, "terms *batch"]
    length_scales: Float[Array, "terms *batch"]

    def at(self, squared: Float[Array, "terms *pairs"]) -> Float[Array, "*pairs_then_batch"]:
        """The covariance of pairs of tiles that lie so far apart."""
        squared = squared.reshape(*squared.shape, *[1] * (self.weights.ndim - 1))
        rates = -0.5 / self.length_scales**2
        terms = zip(self.weights, rates, squared, strict=True)
        return sum((w * jnp.exp(rate * each) for w, rate, each in terms), jnp.zeros(()))


# From two tiles' distances apart in x and in y, and a length-scale, to their covariance.
UserKernel = Callable[[Array, Array, Array], Array]


@partial(jax.tree_util.register_dataclass, data_fields=["length_scale"], meta_fields=["function"])
@dataclass(frozen=True)
class Shaped:
    function: UserKernel
    length_scale: Any

    def between(
        self, task: GridTask, tiles: Int[Array, "entries"]
    ) -> Float[Array, "entries tiles"]:
        """It is worked out once for each offset, of which there are far fewer than pairs."""
        offsets = jnp.indices(task.layout, float)
        apart = jnp.abs(jnp.asarray(task.coordinates())[tiles][:, None] - task.coordinates())
        by_offset = self.function(offsets[0], offsets[1], self.length_scale)
        return by_offset[apart[..., 0], apart[..., 1]]


# A whole kernel, or one length-scale in tiles. With features, that serves every term equally.
Shape = Kernel | Shaped | ArrayLike


def shaped(kernel: UserKernel | None, length_scale: ArrayLike) -> Shape:
    """What the GP's functions take: this length-scale, with the user's kernel if there is one."""
    return length_scale if kernel is None else Shaped(kernel, length_scale)


def described_as(kernel: UserKernel | None, noise_variance: float) -> str:
    """For a methods paragraph."""
    name = "a squared-exponential kernel"
    if kernel is not None:
        name = f"the kernel {getattr(kernel, '__name__', 'given')}"
    return f"a Gaussian process with {name} and a noise variance of {noise_variance:g}"


def check(kernel: UserKernel | None, task: GridTask) -> None:
    """A user's kernel must be a correlation, since rewards are scaled to a prior variance of 1."""
    if kernel is None:
        return
    name = getattr(kernel, "__name__", "of your own")
    path = getattr(getattr(kernel, "__code__", None), "co_filename", "")
    if task.features:
        raise StudyError(f"The kernel {name} sees location alone. Leave out the tiles' features.")
    tiles = jnp.arange(min(task.n_tiles, CHECKED_TILES))
    among = jax.jit(lambda scale: Shaped(kernel, scale).between(task, tiles)[:, tiles])
    for scale in CHECKED_SCALES:
        try:
            matrix = np.asarray(among(scale))
        except Exception as error:
            raise StudyError(
                f"The kernel {name} fails. {described(error, path)} It takes dx, dy and "
                "length_scale, and must use jax.numpy."
            ) from None
        if not (
            np.isfinite(matrix).all()
            and np.isclose(matrix[0, 0], 1)
            and np.linalg.eigvalsh(matrix)[0] > -1e-8
        ):
            raise StudyError(
                f"At a length-scale of {scale:g}, the kernel {name} is no correlation. It must be "
                "1 where dx and dy are 0, and positive semi-definite."
            )


def squared_distances(
    history: History, first: Int[Array, "*pairs"], second: Int[Array, "*pairs"]
) -> Float[Array, "terms *pairs"]:
    task = history.task
    (x, y), (other_x, other_y) = jnp.divmod(first, task.height), jnp.divmod(second, task.height)
    location = ((x - other_x) ** 2 + (y - other_y) ** 2) / task.longest_step**2
    features = () if history.features is None else history.features
    return jnp.stack([location, *((values[first] - values[second]) ** 2 for values in features)])


def covariances(
    history: History, shape: Shape, tiles: Int[Array, "entries"]
) -> Float[Array, "entries tiles"]:
    """Between `tiles` and every tile."""
    if isinstance(shape, Shaped):
        return shape.between(history.task, tiles)
    if not isinstance(shape, Kernel):
        if history.features is None:
            return squared_exponential(history.task, shape, tiles)
        equal = jnp.ones(1 + len(history.features))
        shape = Kernel(equal / len(equal), equal * shape / history.task.longest_step)
    return shape.at(squared_distances(history, tiles[:, None], jnp.arange(history.task.n_tiles)))


def signal_variance(shape: Shape) -> Float[Array, "*batch"] | float:
    return shape.weights.sum(axis=0) if isinstance(shape, Kernel) else 1.0


def squared_exponential(
    task: GridTask, length_scale: ArrayLike, tiles: Int[Array, "entries"]
) -> Float[Array, "entries tiles"]:
    """exp(-d² / 2ℓ²) between `tiles` and every tile.

    It factors over the two axes, which saves nearly every exponential.
    """

    def along(size: int, places: Int[Array, "entries"]) -> Float[Array, "entries size"]:
        def from_places(origins: Array) -> Array:
            return jnp.exp(-0.5 * ((origins[:, None] - jnp.arange(size)) / length_scale) ** 2)

        if len(places) < size:
            return from_places(places)
        return jax.lax.optimization_barrier(from_places(jnp.arange(size)))[places]

    # Without the barriers, XLA fuses these steps and recomputes each factor for every tile.
    x, y = jnp.divmod(tiles, task.height)
    by_x, by_y = jax.lax.optimization_barrier((along(task.width, x), along(task.height, y)))
    return (by_x[:, :, None] * by_y[:, None, :]).reshape(len(tiles), task.n_tiles)
