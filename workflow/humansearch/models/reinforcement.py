"""Q-learning, which keeps a value for each arm and no model of the task."""

from collections.abc import Mapping

import jax
import jax.numpy as jnp
from jaxtyping import Array, ArrayLike, Float, Int

from humansearch.tasks.rounds import Rounds

Q_LEARNING = "q_learning"
PARAMETERS = ("initial_1", "initial_2", "learning_rate", "discount")
HIGHEST_DISCOUNT = 0.99
Values = tuple[Float[Array, "*batch"], Float[Array, "*batch"]]


def parameters_at(shares: Float[Array, "4 *batch"]) -> dict[str, Float[Array, "*batch"]]:
    """From the unit cube. An initial value lies between those of never and of always winning."""
    discount = HIGHEST_DISCOUNT * shares[3]
    values = (shares[0] / (1 - discount), shares[1] / (1 - discount), shares[2], discount)
    return dict(zip(PARAMETERS, values, strict=True))


def updated(
    parameters: Mapping[str, ArrayLike],
    values: Values,
    arm: Int[ArrayLike, "*batch"],
    reward: Float[ArrayLike, "*batch"],
) -> Values:
    """`arm` counts from 0."""
    target = reward + parameters["discount"] * jnp.maximum(*values)
    first, second = (
        jnp.where(arm == own, value + parameters["learning_rate"] * (target - value), value)
        for own, value in enumerate(values)
    )
    return first, second


def leads(parameters: Mapping[str, Array], rounds: Rounds) -> Float[Array, "rounds entries"]:
    """Arm 1's value less arm 2's, before each entry. Every task starts from the initial values."""

    def step(values: Values, entry: tuple[Array, Array]) -> tuple[Values, Array]:
        return updated(parameters, values, *entry), values[0] - values[1]

    first, second = (jnp.full(len(rounds.tiles), parameters[name]) for name in PARAMETERS[:2])
    rewards = jnp.where(rounds.observed, rounds.rewards, 0)
    return jax.lax.scan(step, (first, second), (jnp.asarray(rounds.tiles).T, rewards.T))[1].T
