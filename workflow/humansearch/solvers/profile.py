"""The minimum of a one-dimensional profile that may have several dips."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

# The first pass visits every other place, and at least so many.
FEWEST_PLACES = 9
# A stretch that comes within so many nats of the best height could hide a lower dip.
MARGIN = 3.0
# A dip is located to within this share of the whole range.
PRECISION = 1.5e-4
MOST_REFINEMENTS = 24
# Heights this close are the same.
LEVEL = 1e-7


class Scored(Protocol):
    @property
    def objective(self) -> Float[Array, ""]: ...


Inner = TypeVar("Inner", bound=Scored)


def minimise_profile(
    solve: Callable[[Float[Array, ""], Inner, Float[Array, ""]], Inner],
    places: Float[np.ndarray, "points"],
    cold: Inner,
) -> tuple[Float[Array, ""], Inner]:
    """Scan coarsely, then as finely as the evenly spaced `places` wherever the minimum could be,
    and then refine each dip that could hold it. Of level minima, it takes the first.

    `solve(place, warm, best)` gives the inner optimum at a place, starting from a nearby one. It
    may be rough where that is well above the `best` height so far. `cold` has an infinite height.
    """
    low, high = places[0], places[-1]
    count = max(len(places) // 2 + 1, min(len(places), FEWEST_PLACES))
    coarse = np.linspace(low, high, count)
    # From the middle out, which finds a good height early.
    coarse = coarse[np.argsort(np.abs(coarse - (low + high) / 2), kind="stable")]
    room = len(places) + MOST_REFINEMENTS

    def visit(state: tuple) -> tuple:
        visits, place, _, seen, inners = state
        nearest = jnp.argmin(jnp.abs(seen - place))
        warm = jax.tree.map(lambda leaf: leaf[nearest], inners)
        # A level minimum may be the one that is kept, so it must not be rough.
        inner = solve(place, warm, inners.objective.min() + LEVEL)
        inners = jax.tree.map(lambda leaf, new: leaf.at[visits].set(new), inners, inner)
        seen, visits = seen.at[visits].set(place), visits + 1
        in_order, heights = jax.lax.sort((seen, inners.objective), num_keys=1)
        place, wanted = _next_place(in_order, heights, places[1] - low, PRECISION * (high - low))
        first_pass = visits < count
        place = jnp.where(first_pass, jnp.asarray(coarse)[visits], place)
        return visits, place, (first_pass | wanted) & (visits < room), seen, inners

    blank = jax.tree.map(lambda leaf: jnp.broadcast_to(leaf, (room, *jnp.shape(leaf))), cold)
    first = (0, coarse[0], True, jnp.full(room, jnp.inf), blank)
    *_, seen, inners = jax.lax.while_loop(lambda state: state[2], visit, first)
    best = jnp.argmin(jnp.where(inners.objective <= inners.objective.min() + LEVEL, seen, jnp.inf))
    return seen[best], jax.tree.map(lambda leaf: leaf[best], inners)


def _next_place(
    seen: Float[Array, "room"], heights: Float[Array, "room"], spacing: float, least: float
) -> tuple[Float[Array, ""], Bool[Array, ""]]:
    """And whether any is still worth a visit. `seen` is sorted, and ends in infinities."""
    index, last = jnp.arange(len(seen)), jnp.isfinite(seen).sum() - 1
    # An end takes its one neighbour for both.
    before, after = jnp.abs(index - 1), last - jnp.abs(last - index - 1)
    left, right = jnp.abs(seen - seen[before]), jnp.abs(seen[after] - seen)
    left_rise, right_rise = heights[before] - heights, heights[after] - heights
    # A convex dip cannot fall further than either side's slope, carried on across the other side.
    fall = jnp.maximum(left_rise * right / left, right_rise * left / right)
    dip = (jnp.minimum(left_rise, right_rise) >= 0) & (jnp.maximum(left_rise, right_rise) > LEVEL)
    dip &= heights - fall <= heights.min()

    hopeful = dip | (heights <= heights.min() + MARGIN)
    to_halve = (hopeful | hopeful[after]) & (right > 1.01 * spacing) & (index < last)

    # The lowest point of the parabola through a dip and its neighbours.
    step = (left_rise * right**2 - right_rise * left**2) / (left_rise * right + right_rise * left)
    short = jnp.abs(step) < 2 * least
    to_refine = dip & (index <= last) & ~(short & (jnp.minimum(left, right) < 3 * least))
    outwards = jnp.where((right >= left) & (index < last), least, -least)
    refined = seen + jnp.where(short, outwards, step / 2)

    wanted = jnp.where(to_halve.any(), to_halve, to_refine)
    chosen = jnp.argmin(jnp.where(wanted, heights, jnp.inf))
    return jnp.where(to_halve, seen + right / 2, refined)[chosen], wanted.any()
