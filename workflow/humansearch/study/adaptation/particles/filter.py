"""A particle filter over kernels, as pure functions. All luck comes in as arguments."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Bool, Float, Int

from humansearch.models.gp import posteriors as gp
from humansearch.models.gp.kernels import Kernel
from humansearch.models.history import History
from humansearch.study.adaptation.particles.thompson import Levels, Normals, posterior_draw

# A kernel's weight is a variance of the scaled reward; a length-scale is a share of the range.
LOWEST = Kernel(np.float64(0), np.float64(1e-4))  # type: ignore[arg-type]
HIGHEST = Kernel(np.float64(1), np.float64(5))  # type: ignore[arg-type]


class Scheme(NamedTuple):
    threshold: ArrayLike  # resample when the ESS is under this share of the particles
    jitter: ArrayLike  # the scale of the Cauchy step that follows
    forgetting: ArrayLike  # the share of the weights that a new grid spreads evenly again
    recount: ArrayLike  # whether a resampled set is weighed by the whole grid so far, once more
    noise_variance: ArrayLike


class Cloud(NamedTuple):
    """The particles, and their normalised log weights."""

    kernels: Kernel
    log_weights: Float[Array, "particles"]


class State(NamedTuple):
    cloud: Cloud
    factor: gp.Factor


class Luck(NamedTuple):
    """All but `normals` are uniform from 0 to 1."""

    pick: Float[Array | np.ndarray, "*steps"]
    normals: Normals
    offset: Float[Array | np.ndarray, "*steps"]
    jitter: Float[Array | np.ndarray, "*steps 2 terms particles"]


def init(cloud: Cloud, scheme: Scheme, entries: int) -> State:
    """The state at the start of a grid, with room for so many observations."""
    count = len(cloud.log_weights)
    kept = jnp.log1p(jnp.negative(scheme.forgetting)) + cloud.log_weights
    log_weights = jnp.logaddexp(kept, jnp.log(scheme.forgetting / count))
    return State(Cloud(cloud.kernels, log_weights), gp.Factor.empty(entries, count))


def sampled_rewards(
    state: State, scheme: Scheme, history: History, levels: Levels, luck: Luck
) -> Float[Array, "tiles"]:
    """One draw from the whole posterior: a particle by its weight, then a draw from its GP."""
    particle = chosen_by_weight(state.cloud.log_weights, jnp.asarray(luck.pick))
    kernel = Kernel(*(values[:, particle] for values in state.cloud.kernels))
    whitening = state.factor.whitening[:, :, particle]
    return posterior_draw(history, levels, kernel, whitening, scheme.noise_variance, luck.normals)


def step(
    state: State, scheme: Scheme, history: History, luck: Luck
) -> tuple[State, Bool[Array, ""]]:
    """The state once entry `history.now` has been seen, and whether that led to resampling."""
    kernels, log_weights = state.cloud
    factor, log_density = gp.grown(state.factor, history, kernels, scheme.noise_variance)
    cloud = Cloud(kernels, jax.nn.log_softmax(log_weights + log_density))
    count, now = len(log_weights), history.scored()[0, 0]
    resampling = effective_size(cloud.log_weights) < scheme.threshold * count

    def renewed() -> State:
        parents = systematic(cloud.log_weights, jnp.asarray(luck.offset))
        moved = jittered(Kernel(*(values[:, parents] for values in kernels)), scheme.jitter, luck)

        def refit(entry: Int[Array, ""], fitted: tuple[gp.Factor, Array]) -> tuple:
            longer, term = gp.grown(
                fitted[0], history._replace(now=entry), moved, scheme.noise_variance
            )
            return longer, fitted[1] + term

        blank = (gp.Factor.empty(len(factor.surprises), count), jnp.zeros(count))
        refitted, evidence = jax.lax.fori_loop(0, now + 1, refit, blank)
        return State(Cloud(moved, jax.nn.log_softmax(scheme.recount * evidence)), refitted)

    return jax.lax.cond(resampling, renewed, lambda: State(cloud, factor)), resampling


def effective_size(log_weights: Float[Array, "particles"]) -> Float[Array, ""]:
    return 1 / jnp.exp(2 * log_weights).sum()


def chosen_by_weight(
    log_weights: Float[Array, "particles"], shares: Float[Array, "*draws"]
) -> Int[Array, "*draws"]:
    """The first particle whose running weight passes each share of the total."""
    running = jnp.cumsum(jnp.exp(log_weights))
    method = "scan" if shares.ndim else "compare_all"
    return jnp.searchsorted(running[:-1], shares * running[-1], side="right", method=method)


def systematic(
    log_weights: Float[Array, "particles"], offset: Float[Array, ""]
) -> Int[Array, "particles"]:
    count = len(log_weights)
    return chosen_by_weight(log_weights, (jnp.arange(count) + offset) / count)


def jittered(kernels: Kernel, scale: ArrayLike, luck: Luck) -> Kernel:
    """A Cauchy step for every parameter. It bounces off the bounds, which keeps it symmetric."""
    steps = scale * jnp.tan(jnp.pi * (luck.jitter - 0.5))

    def bounced(values: Array, move: Array, low: Array, high: Array) -> Array:
        span = high - low
        inside = high - jnp.abs((values + move - low) % (2 * span) - span)
        return jnp.where(move == 0, values, jnp.maximum(inside, low))

    return Kernel(*map(bounced, kernels, steps, LOWEST, HIGHEST))
