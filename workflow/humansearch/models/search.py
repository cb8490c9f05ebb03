"""Any model's best parameters and their profile-likelihood intervals, by descents within its
bounds."""

from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float

from humansearch.models.interface import BOUND, Fit, Parameters
from humansearch.models.likelihood import Loss
from humansearch.solvers.descent import TOLERANCE, Descent, Expansion, descend, unstarted

AT_BOUND_WITHIN_NATS = 1e-3
# The nats by which a loss rises at the ends of a 95% interval: half the χ² quantile.
RISE = 1.96**2 / 2
HALVINGS = 12
HOPS = (1.0, -1.0)


def best_fit(loss: Loss) -> Fit:
    starts, size = loss.starts(), len(loss.model.parameters)

    def attempt(turn: Array, best: Descent) -> Descent:
        """After the starts, it hops along the best end's flattest direction, where a valley often
        holds several minima."""
        flattest = jnp.linalg.eigh(best.here.curvature)[1][:, 0]
        hop = best.point + jnp.asarray(HOPS)[turn - len(starts)] * flattest
        end = descend(
            loss.expand, jnp.where(turn < len(starts), starts[turn], hop.clip(-BOUND, BOUND)), BOUND
        )
        return jax.tree.map(
            partial(jnp.where, end.here.loss < best.here.loss - TOLERANCE), end, best
        )

    best = jax.lax.fori_loop(0, len(starts) + len(HOPS), attempt, unstarted(starts[0]))
    point = best.point
    # A descent stops where the loss goes flat, so ask whether a bound fits just as well.
    moved = [point.at[axis].set(side * BOUND) for axis in range(size) for side in (-1, 1)]
    on_bounds = loss.at_each(jnp.array(moved)).reshape(size, 2).min(axis=1)
    at_bound = on_bounds <= best.here.loss + AT_BOUND_WITHIN_NATS
    return Fit(
        loss.parameters_at(point),
        dict(zip(loss.model.parameters, at_bound, strict=True)),
        best.converged,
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
