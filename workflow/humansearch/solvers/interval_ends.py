"""Where a profile likelihood crosses the level of a 95% interval."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

Z = 1.96
# The nats by which a loss rises at the ends of a 95% interval: half the χ² quantile.
RISE = Z**2 / 2
# A search stops this near to Z, or at a bracket this narrow, where the profile jumps.
NEAR, NARROW, MOST_TRIES = 0.002, 0.001, 60
# rise(which, value, warm, afresh): the least rise with that coordinate held, and its point. It
# starts from `warm`, and with `afresh` from elsewhere too.
Rise = Callable[[Array, Array, Array, Array], tuple[Array, Array]]


class Side(NamedTuple):
    """`gap` is √(2 × rise) less Z, which is linear in the place if the profile is quadratic."""

    place: Array
    gap: Array


class Bracket(NamedTuple):
    inner: Side
    outer: Side
    warm: Array
    place: Array
    afresh: Array
    was_inside: Array
    done: Array
    tries: Array


def interval_ends(
    rise: Rise, best: Float[Array, "parameters"], bound: float
) -> Float[Array, "parameters 2"]:
    """The first try is the bound itself, and the rest are by false position (Illinois). Each end is
    confirmed afresh; if that finds a lower loss, the search goes on outwards."""

    def end(which: Array, limit: Array) -> Array:
        def step(now: Bracket) -> Bracket:
            risen, point = rise(which, now.place, now.warm, now.afresh)
            here = Side(now.place, jnp.sqrt(2 * risen.clip(0, 1e6)) - Z)
            inside = here.gap < 0
            fade = jnp.where(inside == now.was_inside, 0.5, 1)
            inner = _either(inside, here, Side(now.inner.place, now.inner.gap * fade))
            outer = _either(inside, Side(now.outer.place, now.outer.gap * fade), here)
            near, width = jnp.abs(here.gap) < NEAR, outer.place - inner.place
            found, misled = near | (jnp.abs(width) < NARROW), now.afresh & inside & ~near
            share = (inner.gap / (inner.gap - outer.gap)).clip(0.02, 0.98)
            place = jnp.where(
                found, jnp.where(near, here.place, outer.place), inner.place + share * width
            )
            return Bracket(
                inner,
                _either(misled, Side(limit, outer.gap), outer),
                jnp.where(inside | near, point, now.warm),
                jnp.where(misled, limit, place),
                found & ~misled,
                inside,
                (inside & (now.place == limit)) | (now.afresh & ~misled),
                now.tries + 1,
            )

        no, sides = jnp.array(False), (Side(best[which], jnp.array(-Z)), Side(limit, jnp.array(Z)))
        first = Bracket(*sides, best, limit, no, ~no, no, jnp.array(0))
        return jax.lax.while_loop(
            lambda now: ~now.done & (now.tries < MOST_TRIES), step, first
        ).place

    wanted = (jnp.arange(len(best)).repeat(2), jnp.tile(jnp.array([-bound, bound]), len(best)))
    return jax.lax.map(lambda pair: end(*pair), wanted).reshape(-1, 2)


def _either(first: Array, one: Side, other: Side) -> Side:
    return jax.tree.map(partial(jnp.where, first), one, other)
