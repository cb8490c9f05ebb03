"""The loss of Wu et al.'s models. Their floors make it multimodal, so a scan finds where to
start."""

from dataclasses import dataclass
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from humansearch.models.interface import BOUND
from humansearch.models.likelihood import Loss, apply_floor, at_chosen, expansion
from humansearch.solvers.descent import Expansion

LEARNER_NUDGE = 1e-5
# In nats, for a scanned point that has a better neighbour.
SLOPE_HANDICAP = 30.0
# The scan is densest where predictions change fastest. Below a length-scale of about 0.2
# (log -1.6) a GP no longer generalises, so one point covers that stretch.
LOG_LEARNER_SCAN = {
    "gp": np.r_[
        -5,
        -1.3,
        np.arange(-1.05, -0.2, 0.15),
        0,
        0.25,
        0.55,
        0.85,
        1.2,
        1.6,
        2,
        2.5,
        3,
        3.6,
        4.3,
        5,
    ],
    "tracker": np.linspace(-BOUND, BOUND, 15),
}
LOG_BETA_SCAN = np.r_[
    -5, -3, -2.3, -1.85, -1.5, -1.2, np.arange(-1, -0.35, 0.1), -0.2, 0.1, 0.6, 1.3, 2.3, 3.6, 5
]
# Each temperature is a quarter of the last, so its odds are the last ones squared twice.
LOG_COOLING = np.log(4)
LOG_TEMPERATURE_SCAN = -BOUND + LOG_COOLING * np.arange(7, -1, -1)


class Outlook(NamedTuple):
    """All that a choice depends on, apart from β and the temperature."""

    mean: Float[Array, "*rounds entries tiles"]
    sd: Float[Array, "*rounds entries tiles"]


@dataclass(frozen=True)
class UcbLoss(Loss):
    """A point is the logs of the learner's parameter, of β if there is one, and of the
    temperature."""

    locality: Float[Array, "rounds entries tiles"]

    def starts(self) -> Float[Array, "starts parameters"]:
        """The best points of the scan, no two of them neighbours."""
        log_learners = jnp.asarray(LOG_LEARNER_SCAN[self.model.learner])
        log_betas = jnp.asarray(LOG_BETA_SCAN if self.model.bonus else LOG_BETA_SCAN[:1])

        def over_betas(log_learner: Float[Array, ""]) -> tuple[Array, Array]:
            outlook = self._outlook(log_learner)
            return jax.lax.map(
                lambda log_beta: self._best_temperature(self._utility(outlook, log_beta)), log_betas
            )

        losses, log_temperatures = jax.lax.map(over_betas, log_learners)
        rows, columns = np.indices(losses.shape)
        # A narrow valley's floor lies far below its scanned points, so every valley comes first.
        around = jax.lax.reduce_window(losses, jnp.inf, jax.lax.min, (3, 3), (1, 1), "SAME")
        losses += SLOPE_HANDICAP * (losses > around)

        def take_best(left: Float[Array, "learners betas"], _: None) -> tuple[Array, Array]:
            row, column = jnp.unravel_index(jnp.argmin(left), left.shape)
            near = (jnp.abs(rows - row) <= 1) & (jnp.abs(columns - column) <= 1)
            point = [
                log_learners[row],
                *[log_betas[column]] * self.model.bonus,
                log_temperatures[row, column],
            ]
            return jnp.where(near, jnp.inf, left), jnp.array(point)

        return jax.lax.scan(take_best, losses, length=self.model.starts)[1]

    def expand(self, point: Float[Array, "parameters"]) -> Expansion:
        # A second posterior costs less than differentiating through the Cholesky factor.
        here, nudged = self._outlook(point[0]), self._outlook(point[0] + LEARNER_NUDGE)

        def logits_after(shift: Float[Array, "parameters"]) -> Float[Array, "rounds entries tiles"]:
            share, moved = shift[0] / LEARNER_NUDGE, point + shift
            outlook = jax.tree.map(lambda near, far: near + share * (far - near), here, nudged)
            return self._utility(outlook, moved[1]) * jnp.exp(-moved[-1])

        logits, change = jax.linearize(logits_after, jnp.zeros(len(point)))
        jacobian = jnp.stack([change(axis) for axis in np.eye(len(point))])
        return expansion(logits, jacobian, self.rounds, self.model.probability_floor)

    def _outlook(self, log_learner: Float[Array, ""]) -> Outlook:
        return self.model.outlook(self.task, jnp.exp(log_learner), self.rounds)

    def _utility(self, outlook: Outlook, log_beta: Array) -> Float[Array, "rounds entries tiles"]:
        return self.model.utility(outlook, jnp.exp(log_beta)) * self.locality

    def _best_temperature(
        self, utility: Float[Array, "rounds entries tiles"]
    ) -> tuple[Float[Array, ""], Float[Array, ""]]:
        """The least loss over temperatures and its log temperature, both roughly."""
        gains = np.exp(-LOG_TEMPERATURE_SCAN, dtype=np.float32)
        gap = (utility - utility.max(axis=-1, keepdims=True)).astype(jnp.float32)
        totals = jax.lax.scan(
            lambda odds, _: (odds**4, odds.sum(axis=-1)), jnp.exp(gap * gains[0]), length=len(gains)
        )[1]
        losses = jnp.log(totals) - gains[:, None, None] * at_chosen(gap, self.rounds)
        losses = apply_floor(losses, self.model.probability_floor)
        profile = jnp.where(self.rounds.chosen, losses, 0.0).sum(axis=(1, 2))

        # The lowest point of a parabola through the best three.
        middle = jnp.clip(jnp.argmin(profile), 1, len(profile) - 2)
        slope = (profile[middle + 1] - profile[middle - 1]) / 2
        bend = profile[middle + 1] + profile[middle - 1] - 2 * profile[middle]
        offset = jnp.where(bend > 0, jnp.clip(-slope / bend, -1, 1), -jnp.sign(slope))
        loss = profile[middle] + offset * slope + offset**2 * bend / 2
        return loss.astype(float), LOG_TEMPERATURE_SCAN[0] - (middle + offset) * LOG_COOLING
