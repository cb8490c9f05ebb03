"""The likelihood of the choices made, under any model."""

from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from humansearch.models.interface import BOUND, Parameters
from humansearch.solvers.descent import Expansion
from humansearch.tasks.rounds import Rounds
from humansearch.tasks.task import Task

# The scan for starting points has 2 to the power of (this + the parameters) points, up to a limit.
SCAN_POWER, HIGHEST_POWER, STARTS = 5, 9, 6
# A point this near to a start, in every coordinate, would descend to the same place.
NEAR = 0.4 * BOUND
# So many logits, at up to 16 points, are held at once.
LOGITS_AT_ONCE = 2**17
# A narrower range than this is rounding error: the score is constant.
SMALLEST_RANGE = 1e-12


def at_chosen(
    values: Float[Array, "*leading rounds entries options"], rounds: Rounds
) -> Float[Array, "*leading rounds entries"]:
    """Each entry's value at the option that was chosen, and 0 where no choice was made."""
    options = jnp.broadcast_to(jnp.where(rounds.chosen, rounds.options, 0), values.shape[:-1])
    picked = jnp.take_along_axis(values, options[..., None], axis=-1, mode="clip")[..., 0]
    return jnp.where(rounds.chosen, picked, 0.0)


def advantages(
    values: Float[Array, "*leading rounds entries options"], rounds: Rounds
) -> Float[Array, "*leading rounds entries options"]:
    """Each option's value less that of the option chosen."""
    return values - at_chosen(values, rounds)[..., None]


def apply_floor(loss: Float[Array, "*shape"], floor: float) -> Float[Array, "*shape"]:
    """The loss of a probability clipped to [floor, 1 - floor]. A floor of 0 changes nothing."""
    return jnp.clip(loss, -jnp.log1p(-floor), -jnp.log(floor)) if floor else loss


def losses_of_logits(
    logits: Float[Array, "rounds entries options"], rounds: Rounds, floor: float
) -> Float[Array, "rounds entries"]:
    """Minus the log probability of each choice, and 0 where none was made."""
    if logits.shape[-1] == 2:
        loss = jax.nn.softplus(-_margins(logits, rounds))
    else:
        loss = jax.nn.logsumexp(logits, axis=-1) - at_chosen(logits, rounds)
    return jnp.where(rounds.chosen, apply_floor(loss, floor), 0.0)


def choice_losses(
    model: Any, task: Task, params: Parameters, rounds: Rounds
) -> Float[Array, "rounds entries"]:
    return losses_of_logits(model.all_logits(task, params, rounds), rounds, model.probability_floor)


def score_ranges(
    scores: Float[Array, "scores rounds entries options"], rounds: Rounds
) -> Float[Array, "scores"]:
    """Each score's range over all options and choices; 1 for a constant one."""
    highest = jnp.where(rounds.chosen, scores.max(axis=-1), -jnp.inf).max(axis=(1, 2))
    lowest = jnp.where(rounds.chosen, scores.min(axis=-1), jnp.inf).min(axis=(1, 2))
    return jnp.where(highest - lowest > SMALLEST_RANGE, highest - lowest, 1.0)


def expansion(
    logits: Float[Array, "rounds entries options"],
    jacobian: Float[Array, "parameters rounds entries options"],
    rounds: Rounds,
    floor: float,
) -> Expansion:
    """The loss, its gradient and the Fisher information."""
    losses, size = losses_of_logits(logits, rounds, floor), len(jacobian)
    counted = rounds.chosen & (losses < -jnp.log(floor))  # on the floor, the loss is flat
    if logits.shape[-1] == 2:
        missed = jnp.where(counted, jax.nn.sigmoid(-_margins(logits, rounds)), 0).ravel()
        slopes = _margins(jacobian, rounds).reshape(size, -1)
        return Expansion(
            losses.sum(), -slopes @ missed, (slopes * missed * (1 - missed)) @ slopes.T
        )
    weighted = jacobian * jax.nn.softmax(logits) * counted[..., None]
    means = weighted.sum(axis=-1).reshape(size, -1)
    observed = (at_chosen(jacobian, rounds) * counted).sum(axis=(1, 2))
    information = weighted.reshape(size, -1) @ jacobian.reshape(size, -1).T - means @ means.T
    return Expansion(losses.sum(), means.sum(axis=1) - observed, information)


def _margins(values: Float[Array, "*leading rounds entries 2"], rounds: Rounds) -> Array:
    """The chosen option's lead. Sums over so short an axis are slow."""
    return jnp.where(rounds.chosen, (values[..., 0] - values[..., 1]) * (1 - 2 * rounds.options), 0)


@dataclass(frozen=True)
class Loss:
    """One person's negative log likelihood, at a point with a coordinate for each parameter."""

    model: Any
    task: Any
    rounds: Rounds

    def parameters_at(self, point: Float[Array, "parameters"]) -> dict[str, Array]:
        declared = self.model.parameters.items()
        return {name: each.at(own) for (name, each), own in zip(declared, point, strict=True)}

    def logits(self, point: Float[Array, "parameters"]) -> Float[Array, "rounds entries options"]:
        return self.model.all_logits(self.task, self.parameters_at(point), self.rounds)

    def at(self, point: Float[Array, "parameters"]) -> Float[Array, ""]:
        return losses_of_logits(self.logits(point), self.rounds, self.model.probability_floor).sum()

    def at_each(self, points: Float[Array, "points parameters"]) -> Float[Array, "points"]:
        return jax.lax.map(self.at, points, batch_size=points_at_once(self.task, self.rounds))

    def expand(self, point: Float[Array, "parameters"]) -> Expansion:
        logits, change = jax.linearize(self.logits, point)
        jacobian = jax.vmap(change)(jnp.eye(len(point)))
        return expansion(logits, jacobian, self.rounds, self.model.probability_floor)

    def starts(self) -> Float[Array, "starts parameters"]:
        size = len(self.model.parameters)
        scan = jnp.asarray(
            0.9 * BOUND * (2 * even_points(size, min(SCAN_POWER + size, HIGHEST_POWER)) - 1)
        )

        def take_best(left: Float[Array, "points"], _: None) -> tuple[Array, Array]:
            point = scan[jnp.argmin(left)]
            return jnp.where(jnp.abs(scan - point).max(axis=1) < NEAR, jnp.inf, left), point

        return jax.lax.scan(
            take_best, jnp.nan_to_num(self.at_each(scan), nan=jnp.inf), length=STARTS
        )[1]


def points_at_once(task: Task, rounds: Rounds) -> int | None:
    count = min(16, LOGITS_AT_ONCE // (rounds.options.size * task.n_options))
    return count if count > 1 else None


def even_points(dimensions: int, power: int) -> Float[np.ndarray, "points dimensions"]:
    """Sobol points in the unit cube, which need no seed."""
    from scipy.stats import qmc  # a second to import, which most fits need not wait for

    return qmc.Sobol(dimensions, scramble=False).random_base2(power) + 0.5 ** (power + 1)
