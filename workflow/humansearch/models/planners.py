"""Likelihoods for the bandit models. Those of the Bayesian models are our extension.

To the fitting code a bandit is a grid of two tiles. A Bayesian model's values depend on no free
parameter, so they are planned once and come in as `rounds.features`, by entry and arm.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from humansearch.models import reinforcement as q_learning
from humansearch.tasks.rounds import Rounds

# Coordinates of 0 stand for a gain near 7 and a lapse rate near 0.12.
LOG_GAIN, LAPSE_LOG_ODDS = 2.0, -2.0


@jax.tree_util.register_static
@dataclass(frozen=True)
class BanditModel:
    """Softmax of gain × value + stickiness × (the arm was the last pulled), mixed with a lapse.

    `extras` holds those of "lapse" and "stickiness" that are free; the others are 0.
    """

    learns: bool  # by Q-learning
    extras: tuple[str, ...] = ()
    probability_floor = 0.0

    @property
    def names(self) -> tuple[str, ...]:
        return ("gain", *self.extras, *(q_learning.PARAMETERS if self.learns else ()))

    def parameters_at(self, point: Float[Array, "parameters *batch"]) -> dict[str, Array]:
        """From unbounded coordinates."""
        found = dict(zip(self.names, point, strict=True))
        found["gain"] = jnp.exp(found["gain"] + LOG_GAIN)
        if "lapse" in found:
            found["lapse"] = jax.nn.sigmoid(found["lapse"] + LAPSE_LOG_ODDS)
        return found | (q_learning.parameters_at(jax.nn.sigmoid(point[-4:])) if self.learns else {})

    def point_of(self, parameters: Mapping[str, Array]) -> Float[Array, "parameters"]:
        """The inverse of `parameters_at`, for a Bayesian model."""
        found = dict(parameters, gain=jnp.log(parameters["gain"]) - LOG_GAIN)
        if "lapse" in self.extras:
            found["lapse"] = jax.scipy.special.logit(found["lapse"]) - LAPSE_LOG_ODDS
        return jnp.array([found[name] for name in self.names])

    def log_odds(
        self, parameters: Mapping[str, Array], rounds: Rounds
    ) -> Float[Array, "rounds entries"]:
        """Of pulling arm 1."""
        if self.learns:
            lead = q_learning.leads(parameters, rounds)
        else:
            values = jnp.asarray(rounds.features)
            lead = jnp.where(rounds.observed, values[..., 0] - values[..., 1], 0)
        return log_odds_of(parameters, lead, last_pulled(rounds))

    def logits(
        self, task: object, parameters: Mapping[str, Array], rounds: Rounds
    ) -> Float[Array, "rounds entries 2"]:
        return self.log_odds(parameters, rounds)[..., None] * jnp.array([1, 0])


def last_pulled(rounds: Rounds) -> Float[Array, "rounds entries"]:
    """1 after arm 1, -1 after arm 2, and 0 at the start of a task."""
    return jnp.pad(jnp.where(rounds.tiles == 0, 1.0, -1.0)[:, :-1], ((0, 0), (1, 0)))


def log_odds_of(
    parameters: Mapping[str, Array], lead: Float[Array, "*trials"], last: Float[Array, "*trials"]
) -> Float[Array, "*trials"]:
    drive = parameters["gain"] * lead + parameters.get("stickiness", 0) * last
    if "lapse" not in parameters:
        return drive
    # With t = tanh(drive / 2), the probability is (1 + (1 - lapse) t) / 2.
    return 2 * jnp.arctanh((1 - parameters["lapse"]) * jnp.tanh(drive / 2))
