"""Gittins indices of Bernoulli arms with uniform priors, by calibration against a known arm."""

from dataclasses import dataclass
from functools import cache, partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from humansearch.models.planning.beliefs import Counts

# The known arm's rate runs from 0 to 1 in so many steps, which bounds an index's error.
STEPS = 2048
LANES = 32
# Tables grow by this many pulls, so that few sizes are computed.
TABLE_STEP = 250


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


@partial(jax.jit, static_argnums=(0, 1))
def _steps_worth_pulling(
    size: int, horizon: int, discount: float, rates: Float[Array, "lanes"]
) -> Float[Array, "pulls successes"]:
    def pulling(values: Array, pulls: Array) -> Array:
        """Values are rewards a pull, by successes and known rate. Rows past `pulls` are unused."""
        mean = jnp.minimum(jnp.arange(1, len(values) + 1) / (2 + pulls), 1)[:, None]
        won = jnp.concatenate([values[1:], values[-1:]])
        return (1 - discount) * mean + discount * (values + mean * (won - values))

    def far(values: Array, pulls: Array) -> tuple[Array, None]:
        return jnp.maximum(pulling(values, pulls), rates), None

    def near(values: Array, pulls: Array) -> tuple[Array, Array]:
        gain = pulling(values, pulls) - rates
        parts = (gain[:, :-1] / (gain[:, :-1] - gain[:, 1:])).clip(0, 1)
        return rates + jnp.maximum(gain, 0), parts.sum(axis=1)[:size]

    depth = size + horizon
    final = jnp.maximum(jnp.arange(1, depth + 2)[:, None] / (2 + depth), rates)
    values, _ = jax.lax.scan(far, final, jnp.arange(size, depth), reverse=True)
    return jax.lax.scan(near, values[: size + 1], jnp.arange(size), reverse=True)[1]
