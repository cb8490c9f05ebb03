"""The thesis's own optimiser: differential evolution over w and τ, then a gradient step."""

from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float

from humansearch.models.general.fit import Weights, described
from humansearch.models.general.model import GeneralModel, as_pytree
from humansearch.models.interface import Fit
from humansearch.models.likelihood import losses_of_logits, score_ranges
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Rounds

LOG_TEMPERATURE_BOUNDS = (-5.0, 5.0)
# The thesis gives no upper bound. At 1, θ can reach 148.
HIGHEST_WEIGHT = 1.0


@as_pytree
@dataclass(frozen=True)
class EvolvedModel(GeneralModel):
    """The same objective, minimised with SciPy's default settings."""

    def fit_with(self, rng: np.random.Generator, task: GridTask, rounds: Rounds) -> Fit:
        from scipy.optimize import differential_evolution  # other fits need not wait for it

        n_weights, free = len(self.components), self.free_length_scale
        bounds = [(-HIGHEST_WEIGHT if self.signed else 0.0, HIGHEST_WEIGHT)] * n_weights
        bounds += [LOG_TEMPERATURE_BOUNDS, *[tuple(np.log(self.scale_search[:2]))] * free]
        rounds = jax.device_put(rounds)
        scores_at = partial(_scaled_scores, self, task, rounds)
        fixed_scores, _ = scores_at(task.length_scale)

        def objective(point: Float[np.ndarray, "dimensions"]) -> float:
            scores = scores_at(np.exp(point[-1]))[0] if free else fixed_scores
            return float(_objective(self, point, scores, rounds))

        result = differential_evolution(objective, bounds, rng=rng)
        length_scale = np.exp(result.x[-1]) if free else task.length_scale
        weights, log_tau = result.x[:n_weights], result.x[n_weights]
        found = Weights.of(weights / np.exp(log_tau))._replace(
            ranges=scores_at(length_scale)[1], converged=result.success
        )
        fit = described(self, found, jnp.asarray(length_scale))
        fit.parameters["tau"] = jnp.exp(log_tau)
        fit.at_bound["tau"] = jnp.isclose(abs(log_tau), LOG_TEMPERATURE_BOUNDS[1], atol=1e-3)
        return fit


@jax.jit
def _scaled_scores(
    model: GeneralModel, task: GridTask, rounds: Rounds, length_scale: float
) -> tuple[Float[Array, "components rounds entries tiles"], Float[Array, "components"]]:
    scores = model.scores(task, {"length_scale": length_scale}, rounds)
    ranges = score_ranges(scores, rounds)
    return scores / ranges[:, None, None, None], ranges


@jax.jit
def _objective(
    model: GeneralModel,
    point: Float[Array, "dimensions"],
    scores: Float[Array, "components rounds entries tiles"],
    rounds: Rounds,
) -> Float[Array, ""]:
    weights, tau = point[: len(scores)], jnp.exp(point[len(scores)])
    losses = losses_of_logits(
        jnp.tensordot(weights / tau, scores, 1), rounds, model.probability_floor
    )
    return losses.sum() + model.l1 * jnp.abs(weights).sum()
