"""Wu et al.'s (2018) upper-confidence-bound models, under their conventions."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float

from humansearch.models.gp.posteriors import Belief, prefix_posteriors
from humansearch.models.likelihood import Parameters
from humansearch.tasks.grid import GridTask, History
from humansearch.tasks.rounds import Rounds

TRACKER_PRIOR_VARIANCE = 5.0
NEGATIVE_UTILITY_BECOMES = 1e-4
HIGHEST_UTILITY = 100.0


class Outlook(NamedTuple):
    """All that a choice depends on, apart from β and the temperature."""

    mean: Float[Array, "*rounds entries tiles"]
    sd: Float[Array, "*rounds entries tiles"]


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["noise_variance"],
    meta_fields=["learner", "local", "clip_utility", "probability_floor", "bonus"],
)
@dataclass(frozen=True)
class UcbModel:
    """Parameters: `beta`, `temperature`, and the learner's own (see `learner_parameter`).

    Without the `bonus` for uncertainty, β is 0.
    """

    learner: str = "gp"
    local: bool = False
    noise_variance: float = 1e-4
    clip_utility: bool = True
    probability_floor: float = 1e-5
    bonus: bool = True

    @property
    def learner_parameter(self) -> str:
        return "length_scale" if self.learner == "gp" else "noise_sd"

    def outlook(self, task: GridTask, learner_value: ArrayLike, rounds: Rounds) -> Outlook:
        def look(one_round: Rounds) -> Outlook:
            history = History.of(task, one_round)
            if self.learner == "gp":
                belief = prefix_posteriors(history, learner_value, self.noise_variance)
                belief = _certain_of_revealed_tile(belief, history)
            else:
                belief = tracker_posteriors(history, learner_value)
            return Outlook(belief.mean, jnp.sqrt(belief.variance))

        return jax.vmap(look)(rounds)

    def locality(self, task: GridTask, rounds: Rounds) -> Float[Array, "*rounds_entries_tiles"]:
        """What multiplies the utility: 1 / max(distance to the previous tile, 1), or just 1."""
        if not self.local:
            return jnp.ones(())
        from_tile = jnp.asarray(1 / np.maximum(task.manhattan_distances(), 1))

        def of_round(one_round: Rounds) -> Float[Array, "entries tiles"]:
            history = History.of(task, one_round)
            return jnp.where(history.started(), from_tile[history.previous_tiles()], 1.0)

        return jax.vmap(of_round)(rounds)

    def utility(self, outlook: Outlook, beta: ArrayLike) -> Float[Array, "rounds entries tiles"]:
        bound = outlook.mean + self.bonus * beta * outlook.sd
        if not self.clip_utility:
            return bound
        return jnp.where(bound < 0, NEGATIVE_UTILITY_BECOMES, jnp.minimum(bound, HIGHEST_UTILITY))

    def logits(
        self, task: GridTask, parameters: Parameters, rounds: Rounds
    ) -> Float[Array, "rounds entries tiles"]:
        outlook = self.outlook(task, parameters[self.learner_parameter], rounds)
        utility = self.utility(outlook, parameters["beta"]) * self.locality(task, rounds)
        return utility / parameters["temperature"]


def tracker_posteriors(history: History, noise_sd: ArrayLike) -> Belief:
    """Option learning: a Kalman filter for each tile, in closed form since rewards do not drift."""
    earlier = history.earlier().astype(float)
    visited = history.indicator(history.tiles)
    prior_count = jnp.square(noise_sd) / TRACKER_PRIOR_VARIANCE
    count = earlier @ visited + prior_count
    return Belief((earlier * history.rewards) @ visited / count, jnp.square(noise_sd) / count)


def _certain_of_revealed_tile(belief: Belief, history: History) -> Belief:
    """At a round's first choice, the authors take the revealed tile's reward as exact."""
    place = (1, history.tiles[0])
    revealed = history.revealed[0]
    return Belief(
        belief.mean.at[place].set(jnp.where(revealed, history.rewards[0], belief.mean[place])),
        belief.variance.at[place].set(jnp.where(revealed, 0.0, belief.variance[place])),
    )
