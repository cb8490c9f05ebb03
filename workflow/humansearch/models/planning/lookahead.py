"""The Bayes-adaptive dynamic programme of the structure learner, for a few states side by side.

A future state is (a, b, c, d): further successes and failures of arm 1, and then of arm 2. Its
value is carried times the probability of one path to it. That probability is a product of small
tables, so the recursion divides nothing.
"""

from functools import cache

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from humansearch.solvers.batching import FULL_COMPILING, WIDE_VECTORS

# Future states that one step of the loop updates.
CHUNK = 512


@cache
def _layout(horizon: int) -> tuple[Int[np.ndarray, "5 places"], Int[np.ndarray, "steps 2"]]:
    """Each place's a, b and c, and the places of (a, b + 1, c) and (a, b, c + 1); then the depth
    and the first place of each step.

    Places are sorted by a + b + c, and d is what the depth leaves. So each depth's states are a
    prefix of the next's, no child lies before its parent, and one buffer serves every depth.
    """
    a, b, c = np.array(
        [(a, k - a, m - k) for m in range(horizon + 1) for k in range(m + 1) for a in range(k + 1)]
    ).T
    places = np.array([a, b, c, _place(a, b + 1, c), _place(a, b, c + 1)], np.int32)
    steps = [
        (depth, first)
        for depth in range(horizon, 0, -1)
        for first in range(0, _place(0, 0, depth + 1), CHUNK)
    ]
    return np.pad(places, ((0, 0), (0, CHUNK))), np.array(steps, np.int32).reshape(-1, 2)


def _place(a: np.ndarray | int, b: np.ndarray | int, c: np.ndarray | int) -> np.ndarray | int:
    k, m = a + b, a + b + c
    return m * (m + 1) * (m + 2) // 6 + k * (k + 1) // 2 + a


def _paths(counts: Float[Array, "2 lanes"], horizon: int) -> Float[Array, "rows lanes"]:
    """Row s × (horizon + 1) + f: the probability of one order of s successes and f failures."""
    more = jnp.arange(horizon)[:, None]
    successes, failures = 1 + counts
    by_successes = _products((successes + more) / (successes + failures + more))
    total = successes + failures + jnp.arange(horizon + 1)[:, None]
    by_failures = _products((failures + more)[:, None] / (total + more[:, None]))
    return (by_failures * by_successes).swapaxes(0, 1).reshape(-1, counts.shape[1])


def _products(factors: Array) -> Array:
    ones = jnp.ones(factors.shape[1:])
    last, before = jax.lax.scan(lambda product, each: (product * each, product), ones, factors)
    return jnp.concatenate([before, last[None]])


def plan(
    horizon: int,
    discount: float,
    counts: Float[Array, "4 lanes"],
    log_odds: Float[Array, "lanes"],
    precision: type = float,
) -> Float[Array, "2 lanes"]:
    """Of pulling each arm now, and choosing best for the rest of `horizon` pulls."""
    places, steps = _layout(horizon)
    side = horizon + 1
    first_arm = _paths(counts[:2], horizon) * jax.nn.sigmoid(-log_odds)
    second_arm = _paths(counts[2:], horizon)
    together = _paths(counts[:2] + counts[:1:-1], horizon) * jax.nn.sigmoid(log_odds)

    tables = (first_arm, second_arm, together)
    first_arm, second_arm, together = (table.astype(precision) for table in tables)

    def rows(table: Array, index: Array) -> Array:
        return table.at[index].get(mode="promise_in_bounds", wrap_negative_indices=False)

    def by_arm(values: Array, first: Array, after_b: Array, after_c: Array) -> tuple[Array, Array]:
        after_d = jax.lax.dynamic_slice_in_dim(values, first, len(after_b))
        return rows(values, after_b) + rows(values, after_b + 1), rows(values, after_c) + after_d

    def step(values: Array, turn: tuple[Array, Array]) -> tuple[Array, None]:
        (depth, first), worth = turn
        a, b, c, after_b, after_c = jax.lax.dynamic_slice_in_dim(places, first, CHUNK, axis=1)
        # A step may run past its depth's last state. What it writes there is never read.
        d = jnp.maximum(depth - a - b - c, 0)
        # The barrier keeps XLA from working out these rows again for every lane.
        one, two, both, paid, *children = jax.lax.optimization_barrier(
            (a * side + b, c * side + d, (a + d) * side + b + c, (a + c) * worth, after_b, after_c)
        )
        chance = rows(first_arm, one) * rows(second_arm, two) + rows(together, both)
        best = paid[:, None] * chance + jnp.maximum(*by_arm(values, first, *children))
        return jax.lax.dynamic_update_slice_in_dim(values, best, first, axis=0), None

    # A success is paid for at every later depth, in parts that sum to its discounted reward. What
    # a state pays then does not depend on the choice made there.
    depths = steps[:, 0]
    worths = discount ** (depths - 1) * (1 - discount * (depths < horizon))
    final = jnp.zeros((_place(0, 0, horizon + 2) + CHUNK, len(log_odds)), precision)
    values, _ = jax.lax.scan(step, final, (jnp.asarray(steps), worths.astype(precision)))
    return jnp.concatenate(by_arm(values, jnp.int32(0), *places[3:, :1]))


action_values = jax.jit(plan, static_argnums=(0, 4), compiler_options=WIDE_VECTORS | FULL_COMPILING)
