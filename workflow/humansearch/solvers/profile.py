"""The minimum of a one-dimensional profile that may have several dips."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

GOLDEN_CUT = (3 - np.sqrt(5)) / 2
# Narrows a bracket to about a 300th of its width.
GOLDEN_STEPS = 12


class Scored(Protocol):
    @property
    def objective(self) -> Float[Array, ""]: ...


Inner = TypeVar("Inner", bound=Scored)


def minimise_profile(
    solve: Callable[[Float[Array, ""], Inner], Inner],
    places: Float[np.ndarray, "points"],
    cold: Inner,
) -> tuple[Float[Array, ""], Inner]:
    """Scan evenly spaced `places`, then refine each dip that could hold the minimum.

    `solve(place, warm)` gives the inner optimum at a place, starting from a nearby one.
    """

    def visit(warm: Inner, place: Float[Array, ""]) -> tuple[Inner, Inner]:
        inner = solve(place, warm)
        return inner, inner

    grid = jnp.asarray(places)
    scanned = jax.lax.scan(visit, cold, grid)[1]
    heights = scanned.objective

    def at(index: Array) -> tuple[Float[Array, ""], Inner]:
        return grid[index], jax.tree.map(lambda values: values[index], scanned)

    def narrow(_: int, bracket: tuple) -> tuple:
        low, high, best = bracket
        middle = best[0]
        place = middle + GOLDEN_CUT * (jnp.where(high + low > 2 * middle, high, low) - middle)
        tried = (place, solve(place, best[1]))
        beaten = jnp.where(tried[1].objective < best[1].objective, middle, place)
        best = _lower(tried, best)
        below = beaten < best[0]
        return jnp.where(below, beaten, low), jnp.where(below, high, beaten), best

    def refine_next(state: tuple) -> tuple:
        waiting, best = state
        index = jnp.argmax(waiting)
        low, high = grid[jnp.maximum(index - 1, 0)], grid[jnp.minimum(index + 1, len(grid) - 1)]
        refined = jax.lax.fori_loop(0, GOLDEN_STEPS, narrow, (low, high, at(index)))[2]
        return waiting.at[index].set(False), _lower(refined, best)

    first = (_promising_dips(heights), at(jnp.argmin(heights)))
    return jax.lax.while_loop(lambda state: state[0].any(), refine_next, first)[1]


def _promising_dips(heights: Float[Array, "points"]) -> Bool[Array, "points"]:
    """A convex dip cannot fall further below its scanned point than its steeper side rises."""
    around = jnp.pad(heights, 1, mode="reflect")
    left, right = around[:-2] - heights, around[2:] - heights
    rise = jnp.maximum(left, right)
    return (jnp.minimum(left, right) >= 0) & (rise > 0) & (heights - rise <= heights.min())


def _lower(first: tuple[Array, Inner], second: tuple[Array, Inner]) -> tuple[Array, Inner]:
    wins = first[1].objective < second[1].objective
    return jax.tree.map(lambda one, other: jnp.where(wins, one, other), first, second)
