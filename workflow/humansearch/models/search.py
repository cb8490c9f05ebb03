"""Any model's best parameters and their profile-likelihood intervals, by descents within its
bounds."""

from collections.abc import Callable

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from humansearch.models.interface import BOUND, Fit, Parameters
from humansearch.models.likelihood import Loss
from humansearch.solvers.descent import Expansion, descend

AT_BOUND_WITHIN_NATS = 1e-3
# The nats by which a loss rises at the ends of a 95% interval: half the χ² quantile.
RISE = 1.96**2 / 2
HALVINGS = 12


def best_fit(loss: Loss) -> Fit:
    ends = jax.lax.map(lambda start: descend(loss.expand, start, BOUND), loss.starts())
    best = jnp.argmin(ends.here.loss)
    point, size = ends.point[best], len(loss.model.parameters)
    # A descent stops where the loss goes flat, so ask whether a bound fits just as well.
    moved = [point.at[axis].set(side * BOUND) for axis in range(size) for side in (-1, 1)]
    on_bounds = loss.at_each(jnp.array(moved)).reshape(size, 2).min(axis=1)
    at_bound = on_bounds <= ends.here.loss[best] + AT_BOUND_WITHIN_NATS
    return Fit(
        loss.parameters_at(point),
        dict(zip(loss.model.parameters, at_bound, strict=True)),
        ends.converged[best],
    )


def profile_intervals(loss: Loss, fit: Parameters) -> dict[str, Float[Array, "2"]]:
    """An interval that reaches a parameter's bound ends there."""
    declared = loss.model.parameters
    best = jnp.array([each.coordinate_of(fit[name]) for name, each in declared.items()]).clip(
        -BOUND, BOUND
    )
    level = loss.at(best) + RISE
    # The likelihood is flat near the bounds, where a descent from the fit alone can stall.
    starts = jnp.stack([best, best / 2, 0 * best])

    def is_inside(which: Array, value: Array) -> Bool[Array, ""]:
        free = jnp.arange(len(best)) != which

        def expand(point: Array) -> Expansion:
            here = loss.expand(jnp.where(free, point, value))
            curvature = jnp.where(free[:, None] & free, here.curvature, jnp.eye(len(free)))
            return Expansion(here.loss, here.gradient * free, curvature)

        def attempt(state: tuple) -> tuple:
            return descend(expand, starts[state[1]], BOUND, level).here.loss < level, state[1] + 1

        return jax.lax.while_loop(
            lambda state: ~state[0] & (state[1] < len(starts)), attempt, (jnp.array(False), 0)
        )[0]

    ends = interval_ends(is_inside, best)
    return {name: each.at(own) for (name, each), own in zip(declared.items(), ends, strict=True)}


def interval_ends(
    is_inside: Callable[[Array, Array], Array], best: Float[Array, "parameters"]
) -> Float[Array, "parameters 2"]:
    """In coordinates. The first try is the bound itself, and each later one halves what is left."""

    def end(which: Array, bound: Array) -> Array:
        def halve(state: tuple) -> tuple:
            inner, outer, tried, turns = state
            inside = is_inside(which, tried)
            inner, outer = jnp.where(inside, tried, inner), jnp.where(inside, outer, tried)
            return inner, outer, (inner + outer) / 2, turns + 1

        first = (best[which], bound, bound, 0)
        return jax.lax.while_loop(
            lambda state: (state[0] != bound) & (state[3] < HALVINGS), halve, first
        )[2]

    wanted = (jnp.arange(len(best)).repeat(2), jnp.tile(jnp.array([-BOUND, BOUND]), len(best)))
    return jax.lax.map(lambda pair: end(*pair), wanted).reshape(-1, 2)
