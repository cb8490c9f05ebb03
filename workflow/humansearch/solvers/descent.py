"""A damped quasi-Newton descent inside a box, for losses with kinks."""

from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from humansearch.solvers.batching import either
from humansearch.solvers.secant import secant_update

# A descent has converged when its next step is expected to gain less than this many nats.
TOLERANCE = 1e-4
MAX_STEPS = 200
# A descent gives up when its next step would close under this share of the gap to a rival, or when
# it is no better and this near in every coordinate.
HOPELESS, SAME_PLACE = 0.01, 0.03


class Expansion(NamedTuple):
    """The loss around a point. `curvature` must be positive semi-definite."""

    loss: Float[Array, ""]
    gradient: Float[Array, "dimensions"]
    curvature: Float[Array, "dimensions dimensions"]


class Descent(NamedTuple):
    point: Float[Array, "dimensions"]
    here: Expansion
    damping: Float[Array, ""]
    gain: Float[Array, ""]  # the nats that the next step is expected to gain
    steps: Array

    @property
    def converged(self) -> Bool[Array, ""]:
        return self.gain < TOLERANCE


def descend(
    expand: Callable[[Array], Expansion],
    start: Float[Array, "dimensions"],
    bound: float,
    rival: Descent | None = None,
) -> Descent:
    """A local minimum near `start`, with every coordinate within ±`bound`. It gives up once it is
    unlikely to end below a `rival`."""
    identity = jnp.eye(len(start))

    def propose(state: Descent) -> Float[Array, "dimensions"]:
        gradient = state.here.gradient
        free = (jnp.abs(state.point) < bound) | (state.point * gradient >= 0)
        system = state.here.curvature + state.damping * identity
        return jnp.linalg.solve(jnp.where(free[:, None] & free, system, identity), -gradient * free)

    def step(state: Descent) -> Descent:
        move = propose(state)
        point = jnp.clip(state.point + move / jnp.maximum(1, jnp.abs(move).max()), -bound, bound)
        move = point - state.point
        there = expand(point)
        # Fisher information misjudges the curvature when a model fits badly.
        seen = there.gradient - state.here.gradient
        there = there._replace(curvature=secant_update(there.curvature, move, seen))
        accepted = state._replace(point=point, here=there, damping=state.damping / 10)
        # Enough damping to about halve the step that failed.
        halving = -(state.here.gradient @ move) / (move @ move + 1e-30)
        refused = state._replace(damping=jnp.maximum(4 * state.damping, halving))
        state = either(there.loss < state.here.loss, accepted, refused)
        gain = -state.here.gradient @ propose(state)
        return state._replace(gain=gain, steps=state.steps + 1)

    def going(state: Descent) -> Bool[Array, ""]:
        ended = state.converged | (state.steps >= MAX_STEPS)
        if rival is not None:
            behind = state.here.loss - rival.here.loss
            ended |= state.gain < HOPELESS * behind
            ended |= (behind > 0) & (jnp.abs(state.point - rival.point).max() < SAME_PLACE)
        return ~ended

    return jax.lax.while_loop(going, step, unstarted(start))


def unstarted(point: Float[Array, "dimensions"]) -> Descent:
    """A descent that any step improves on."""
    unknown = Expansion(jnp.array(jnp.inf), jnp.zeros_like(point), jnp.eye(len(point)))
    return Descent(point, unknown, jnp.ones(()), jnp.array(jnp.inf), jnp.array(0))
