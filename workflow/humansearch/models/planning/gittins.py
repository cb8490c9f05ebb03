"""Gittins indices of Bernoulli arms with uniform priors, by calibration against a known arm."""

from dataclasses import dataclass
from functools import cache, partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from humansearch.models.planning.beliefs import Counts
from humansearch.solvers.batching import row_sums

# The known arm's rate runs from 0 to 1 in so many steps, which bounds an index's error.
STEPS = 2048
LANES = 32
# Tables grow by this many pulls, so that few sizes are computed.
TABLE_STEP = 250
# An arm whose successes lie w from the known rate's has a discounted chance of about
# exp(−w √(8 (1 − discount))) of getting back to it. With w at this over √(1 − discount), that
# is 1e-11.
BAND = 9


@dataclass(frozen=True)
class Gittins:
    """Every state looks at least `horizon` pulls ahead."""

    horizon: int
    discount: float

    def values(self, counts: Counts) -> Float[np.ndarray, "*states 2"]:
        successes = counts[..., ::2]
        pulls = successes + counts[..., 1::2]
        return self.table(int(pulls.max(initial=0)))[pulls, successes]

    def table(self, most_pulls: int) -> Float[np.ndarray, "pulls successes"]:
        with jax.core.eval_context():  # even while a model is being traced
            return _table(TABLE_STEP * (1 + most_pulls // TABLE_STEP), self.horizon, self.discount)


@cache
def _table(size: int, horizon: int, discount: float) -> Float[np.ndarray, "pulls successes"]:
    """An index is the known rate at which a pull stops being worth more than retiring. So it is
    the sum, over steps of that rate, of the part of each in which a pull is still worth more."""
    total = np.zeros((size, size))
    for first in range(0, STEPS, LANES - 1):
        rates = np.arange(first, first + LANES) / STEPS
        # As a JAX array, the table would compile a look-up for each number of states.
        total += np.asarray(_steps_worth_pulling(size, horizon, discount, rates))
    return total / STEPS


@partial(jax.jit, static_argnums=(0, 1, 2))
def _steps_worth_pulling(
    size: int, horizon: int, discount: float, rates: Float[Array, "lanes"]
) -> Float[Array, "pulls successes"]:
    """Values are rewards a pull, by successes and known rate. They are kept only for a band of
    successes: below it one retires, and above it one pulls for good."""
    depth = size + horizon
    reach = min(int(BAND / np.sqrt(1 - discount)), depth)
    width = 2 * reach + depth * LANES // STEPS + 1

    def lowest(pulls: Array) -> Array:
        return (rates[0] * pulls).astype(int) - reach

    def gain(later: Array, pulls: Array) -> Array:
        """Over retiring."""
        successes = lowest(pulls) + jnp.arange(width + 1)[:, None]
        later = jax.lax.dynamic_slice_in_dim(
            jnp.pad(later, ((1, 1), (0, 0))), 1 + lowest(pulls) - lowest(pulls + 1), width + 1
        )
        # The barrier keeps XLA from working out the means again for every lane.
        later, then, mean = jax.lax.optimization_barrier(
            (later, (1 + successes) / (3 + pulls), ((1 + successes[:-1]) / (2 + pulls)).clip(0, 1))
        )
        later = jnp.maximum(later, jnp.maximum(then, rates))
        lost, won = later[:-1], later[1:]
        return (1 - discount) * mean + discount * (lost + mean * (won - lost)) - rates

    def far(values: Array, pulls: Array) -> tuple[Array, None]:
        return rates + jnp.maximum(gain(values, pulls), 0), None

    def near(values: Array, pulls: Array) -> tuple[Array, Array]:
        gains = gain(values, pulls)
        parts = row_sums((gains[:, :-1] / (gains[:, :-1] - gains[:, 1:])).clip(0, 1))
        places = (jnp.arange(size) - lowest(pulls)).clip(0, width - 1)
        return rates + jnp.maximum(gains, 0), parts[places]

    values, _ = jax.lax.scan(far, jnp.zeros((width, LANES)), jnp.arange(size, depth), reverse=True)
    return jax.lax.scan(near, values, jnp.arange(size), reverse=True)[1]
