"""Fitting Wu et al.'s models. Their floors make the loss multimodal, so scan, then descend."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from humansearch.models.interface import Fit
from humansearch.models.likelihood import apply_floor, losses_of_logits
from humansearch.models.ucb import Outlook, UcbModel
from humansearch.solvers.descent import Expansion, descend
from humansearch.tasks.grid import GridTask, at_chosen_tiles
from humansearch.tasks.rounds import Rounds

# A point is the logs of the learner's parameter, β and the temperature, each within ±LOG_BOUND.
LOG_BOUND = 5.0
AT_BOUND_WITHIN_NATS = 1e-3
LEARNER_NUDGE = 1e-5

# The scan is densest where predictions change fastest. Below a length-scale of about 0.2
# (log -1.6) a GP no longer generalises, so one point covers that stretch.
LOG_LEARNER_SCAN = {
    "gp": np.array([-5, -1.2, -0.8, -0.4, 0, 0.4, 0.9, 1.5, 2.2, 3, 4, 5]),
    "tracker": np.linspace(-LOG_BOUND, LOG_BOUND, 11),
}
LOG_BETA_SCAN = np.array([-5, -2.5, -1.7, -1.1, -0.7, -0.3, 0.3, 1.2, 2.5, 4, 5])
# Each temperature is a quarter of the last, so its odds are the last ones squared twice.
LOG_COOLING = np.log(4)
LOG_TEMPERATURE_SCAN = -LOG_BOUND + LOG_COOLING * np.arange(7, -1, -1)


@partial(jax.tree_util.register_dataclass, data_fields=["model"], meta_fields=["starts"])
@dataclass(frozen=True)
class UcbFitter:
    model: UcbModel
    starts: int = 4

    @property
    def n_parameters(self) -> int:
        return 2 + self.model.bonus

    def fit(self, task: GridTask, rounds: Rounds, true_length_scale: Float[Array, ""]) -> Fit:
        problem = _Problem(self.model, task, rounds, self.model.locality(task, rounds))
        ends = jax.lax.map(
            lambda start: descend(problem.expand, start, LOG_BOUND), problem.starts(self.starts)
        )
        best = jnp.argmin(ends.here.loss)
        point = ends.point[best]
        names = (self.model.learner_parameter, "beta", "temperature")
        # A descent stops where the loss goes flat, so ask whether a bound fits just as well.
        moved = [point.at[axis].set(side * LOG_BOUND) for axis in range(3) for side in (-1, 1)]
        on_bounds = jax.lax.map(problem.loss, jnp.array(moved)).reshape(3, 2).min(axis=1)
        at_bound = on_bounds <= ends.here.loss[best] + AT_BOUND_WITHIN_NATS
        free = np.array([True, self.model.bonus, True])
        return Fit(
            parameters=dict(zip(names, jnp.exp(point) * free, strict=True)),
            at_bound=dict(zip(names, at_bound & free, strict=True)),
            converged=ends.converged[best],
        )


class _Problem(NamedTuple):
    model: UcbModel
    task: GridTask
    rounds: Rounds
    locality: Float[Array, "*rounds_entries_tiles"]

    def outlook(self, log_learner: Float[Array, ""]) -> Outlook:
        return self.model.outlook(self.task, jnp.exp(log_learner), self.rounds)

    def utility(self, outlook: Outlook, log_beta: Array) -> Float[Array, "rounds entries tiles"]:
        return self.model.utility(outlook, jnp.exp(log_beta)) * self.locality

    def loss(self, point: Float[Array, "3"]) -> Float[Array, ""]:
        logits = self.utility(self.outlook(point[0]), point[1]) * jnp.exp(-point[2])
        return losses_of_logits(logits, self.rounds, self.model.probability_floor).sum()

    def starts(self, count: int) -> Float[Array, "starts 3"]:
        """The best points of the scan, no two of them neighbours."""
        log_learners = jnp.asarray(LOG_LEARNER_SCAN[self.model.learner])
        log_betas = jnp.asarray(LOG_BETA_SCAN)

        def over_betas(log_learner: Float[Array, ""]) -> tuple[Array, Array]:
            outlook = self.outlook(log_learner)
            return jax.lax.map(
                lambda log_beta: self.best_temperature(self.utility(outlook, log_beta)), log_betas
            )

        losses, log_temperatures = jax.lax.map(over_betas, log_learners)
        rows, columns = np.indices(losses.shape)

        def take_best(left: Float[Array, "learners betas"], _: None) -> tuple[Array, Array]:
            row, column = jnp.unravel_index(jnp.argmin(left), left.shape)
            near = (jnp.abs(rows - row) <= 1) & (jnp.abs(columns - column) <= 1)
            point = [log_learners[row], log_betas[column], log_temperatures[row, column]]
            return jnp.where(near, jnp.inf, left), jnp.array(point)

        return jax.lax.scan(take_best, losses, length=count)[1]

    def best_temperature(
        self, utility: Float[Array, "rounds entries tiles"]
    ) -> tuple[Float[Array, ""], Float[Array, ""]]:
        """The least loss over temperatures and its log temperature, both roughly."""
        gains = np.exp(-LOG_TEMPERATURE_SCAN)
        gap = utility - utility.max(axis=-1, keepdims=True)
        totals = jax.lax.scan(
            lambda odds, _: (odds**4, odds.sum(axis=-1)), jnp.exp(gap * gains[0]), length=len(gains)
        )[1]
        losses = jnp.log(totals) - gains[:, None, None] * at_chosen_tiles(gap, self.rounds)
        losses = apply_floor(losses, self.model.probability_floor)
        profile = jnp.where(self.rounds.chosen, losses, 0.0).sum(axis=(1, 2))

        # The lowest point of a parabola through the best three.
        middle = jnp.clip(jnp.argmin(profile), 1, len(profile) - 2)
        slope = (profile[middle + 1] - profile[middle - 1]) / 2
        bend = profile[middle + 1] + profile[middle - 1] - 2 * profile[middle]
        offset = jnp.where(bend > 0, jnp.clip(-slope / bend, -1, 1), -jnp.sign(slope))
        loss = profile[middle] + offset * slope + offset**2 * bend / 2
        return loss, LOG_TEMPERATURE_SCAN[0] - (middle + offset) * LOG_COOLING

    def expand(self, point: Float[Array, "3"]) -> Expansion:
        """The loss, its gradient and the Fisher information."""
        # A second posterior costs less than differentiating through the Cholesky factor.
        here, nudged = self.outlook(point[0]), self.outlook(point[0] + LEARNER_NUDGE)

        def logits_after(shift: Float[Array, "3"]) -> Float[Array, "rounds entries tiles"]:
            share = shift[0] / LEARNER_NUDGE
            outlook = jax.tree.map(lambda near, far: near + share * (far - near), here, nudged)
            return self.utility(outlook, point[1] + shift[1]) * jnp.exp(-point[2] - shift[2])

        logits, change = jax.linearize(logits_after, jnp.zeros(3))
        jacobian = jnp.stack([change(axis) for axis in np.eye(3)])
        floor = self.model.probability_floor
        losses = losses_of_logits(logits, self.rounds, floor)
        counted = self.rounds.chosen & (losses < -jnp.log(floor))  # on the floor, the loss is flat

        weighted = jacobian * jax.nn.softmax(logits) * counted[..., None]
        means = weighted.sum(axis=-1).reshape(3, -1)
        observed = (at_chosen_tiles(jacobian, self.rounds) * counted).sum(axis=(1, 2))
        information = weighted.reshape(3, -1) @ jacobian.reshape(3, -1).T - means @ means.T
        return Expansion(losses.sum(), means.sum(axis=1) - observed, information)
