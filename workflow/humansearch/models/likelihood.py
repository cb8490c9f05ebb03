"""What every choice model shares: its interface, and the likelihood of the choices made."""

from typing import Protocol

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from humansearch.tasks.grid import GridTask, at_chosen_tiles
from humansearch.tasks.rounds import Rounds

# Named as in the columns of a fits table, so a stored row can be evaluated again.
Parameters = dict[str, Float[Array, ""]]


class ChoiceModel(Protocol):
    @property
    def probability_floor(self) -> float: ...

    def logits(
        self, task: GridTask, parameters: Parameters, rounds: Rounds
    ) -> Float[Array, "rounds entries tiles"]: ...


def apply_floor(loss: Float[Array, "*shape"], floor: float) -> Float[Array, "*shape"]:
    """The loss of a probability clipped to [floor, 1 - floor]. A floor of 0 changes nothing."""
    return jnp.clip(loss, -jnp.log1p(-floor), -jnp.log(floor)) if floor else loss


def losses_of_logits(
    logits: Float[Array, "rounds entries tiles"], rounds: Rounds, floor: float
) -> Float[Array, "rounds entries"]:
    """Minus the log probability of each choice, and 0 where none was made."""
    loss = jax.nn.logsumexp(logits, axis=-1) - at_chosen_tiles(logits, rounds)
    return jnp.where(rounds.chosen, apply_floor(loss, floor), 0.0)


def choice_losses(
    model: ChoiceModel, task: GridTask, parameters: Parameters, rounds: Rounds
) -> Float[Array, "rounds entries"]:
    logits = model.logits(task, parameters, rounds)
    return losses_of_logits(logits, rounds, model.probability_floor)
