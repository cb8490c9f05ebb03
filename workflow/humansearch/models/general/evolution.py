"""The thesis's own optimiser: differential evolution over w and τ, then a gradient step."""

from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float
from scipy.optimize import differential_evolution

from humansearch.models.general.fit import GeneralFitter, Weights
from humansearch.models.general.model import GeneralModel, score_ranges
from humansearch.models.interface import Fit
from humansearch.models.likelihood import losses_of_logits
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Rounds

LOG_TEMPERATURE_BOUNDS = (-5.0, 5.0)
# The thesis gives no upper bound. At 1, θ can reach 148.
HIGHEST_WEIGHT = 1.0


@dataclass(frozen=True)
class EvolutionFitter:
    """Minimises the objective of `exact` with SciPy's default settings. It runs on the host."""

    exact: GeneralFitter

    @property
    def model(self) -> GeneralModel:
        return self.exact.model

    @property
    def n_parameters(self) -> int:
        return self.exact.n_parameters

    def fit_with(
        self, rng: np.random.Generator, task: GridTask, rounds: Rounds, true_length_scale: float
    ) -> Fit:
        n_weights, search = len(self.model.components), self.exact.scale_search
        weight_bounds = (-HIGHEST_WEIGHT if self.exact.signed else 0.0, HIGHEST_WEIGHT)
        bounds = [weight_bounds] * n_weights + [LOG_TEMPERATURE_BOUNDS]
        if search is not None:
            bounds.append((np.log(search.lowest), np.log(search.highest)))
        rounds = jax.device_put(rounds)
        scores_at = partial(_scaled_scores, self.model, task, rounds)
        fixed_scores, _ = scores_at(true_length_scale)

        def objective(point: Float[np.ndarray, "dimensions"]) -> float:
            scores = fixed_scores if search is None else scores_at(np.exp(point[-1]))[0]
            return float(_objective(self.exact, point, scores, rounds))

        result = differential_evolution(objective, bounds, rng=rng)
        length_scale = true_length_scale if search is None else np.exp(result.x[-1])
        weights, log_tau = result.x[:n_weights], result.x[n_weights]
        found = Weights(
            result.fun, weights / np.exp(log_tau), scores_at(length_scale)[1], result.success
        )
        fit = self.exact.describe(found, jnp.asarray(length_scale))
        fit.parameters["tau"] = jnp.exp(log_tau)
        fit.at_bound["tau"] = jnp.isclose(abs(log_tau), LOG_TEMPERATURE_BOUNDS[1], atol=1e-3)
        return fit


@jax.jit
def _scaled_scores(
    model: GeneralModel, task: GridTask, rounds: Rounds, length_scale: float
) -> tuple[Float[Array, "components rounds entries tiles"], Float[Array, "components"]]:
    scores = model.scores(task, length_scale, rounds)
    ranges = score_ranges(scores, rounds)
    return scores / ranges[:, None, None, None], ranges


@jax.jit
def _objective(
    exact: GeneralFitter,
    point: Float[Array, "dimensions"],
    scores: Float[Array, "components rounds entries tiles"],
    rounds: Rounds,
) -> Float[Array, ""]:
    weights, tau = point[: len(scores)], jnp.exp(point[len(scores)])
    logits = jnp.tensordot(weights / tau, scores, 1)
    losses = losses_of_logits(logits, rounds, exact.model.probability_floor)
    return losses.sum() + exact.l1 * jnp.abs(weights).sum()
