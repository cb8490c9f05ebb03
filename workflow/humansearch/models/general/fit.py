"""Fitting the general model.

The thesis minimises NLL(w / τ) + ρ·Σw with w ≥ 0 and τ ≥ e⁻⁵. Only θ = w / τ reaches the
likelihood, so τ ends on its bound and what is left, NLL(θ) + ρ·e⁻⁵·Σθ, is convex.
"""

from collections import OrderedDict
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Bool, Float

from humansearch.models.general.model import GeneralModel, score_ranges
from humansearch.models.interface import Fit
from humansearch.models.likelihood import apply_floor
from humansearch.solvers import logit
from humansearch.solvers.profile import minimise_profile
from humansearch.tasks.grid import GridTask, at_chosen_tiles
from humansearch.tasks.rounds import Rounds

LOWEST_TEMPERATURE = float(np.exp(-5))
MAX_TRIMMINGS = 50


class ScaleSearch(NamedTuple):
    """The bounds of a free length-scale, and how many points are scanned between them."""

    lowest: float = 0.2
    highest: float = 5.0
    points: int = 33


class Weights(NamedTuple):
    """The best weights at one length-scale."""

    objective: Float[Array, ""]
    theta: Float[Array, "components"]
    ranges: Float[Array, "components"]
    converged: Bool[Array, ""]


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["model", "l1", "signed"],
    meta_fields=["scale_search", "counted_parameters"],
)
@dataclass(frozen=True)
class GeneralFitter:
    """With no `scale_search`, the length-scale is the condition's true one."""

    model: GeneralModel
    l1: float = 1.0
    signed: bool = False
    scale_search: ScaleSearch | None = None
    counted_parameters: int | None = None

    @property
    def n_parameters(self) -> int:
        """The thesis's count: the weights, the temperature and a free length-scale."""
        usual = len(self.model.components) + 1 + (self.scale_search is not None)
        return self.counted_parameters or usual

    def fit(self, task: GridTask, rounds: Rounds, true_length_scale: Float[Array, ""]) -> Fit:
        zeros = jnp.zeros(len(self.model.components))
        cold = Weights(jnp.array(jnp.inf), zeros, zeros + 1, jnp.array(False))
        if self.scale_search is None:
            weights = self.fit_weights(task, rounds, true_length_scale, cold)
            return self.describe(weights, true_length_scale)

        lowest, highest, points = self.scale_search
        log_scale, weights = minimise_profile(
            lambda log_scale, warm: self.fit_weights(task, rounds, jnp.exp(log_scale), warm),
            np.linspace(np.log(lowest), np.log(highest), points),
            cold,
        )
        return self.describe(weights, jnp.exp(log_scale))

    def problem(
        self, task: GridTask, rounds: Rounds, length_scale: ArrayLike
    ) -> tuple[logit.Problem, Float[Array, "components"]]:
        """And the components' ranges."""
        scores = self.model.scores(task, length_scale, rounds)
        ranges = score_ranges(scores, rounds)
        advantages = scores - at_chosen_tiles(scores, rounds)[..., None]
        # Solving for θ / range spares a pass over the scores.
        problem = logit.Problem(
            advantages.reshape(len(ranges), -1, task.n_tiles),
            jnp.ravel(rounds.chosen),
            self.l1 * LOWEST_TEMPERATURE * ranges,
        )
        return problem, ranges

    def fit_weights(
        self, task: GridTask, rounds: Rounds, length_scale: Float[Array, ""], warm: Weights
    ) -> Weights:
        problem, ranges = self.problem(task, rounds, length_scale)
        solution = logit.minimise(problem, warm.theta / warm.ranges, self.signed)
        if self.model.probability_floor:
            solution = self._with_floor(problem, solution)
        return Weights(solution.objective, solution.slopes * ranges, ranges, solution.converged)

    def describe(self, weights: Weights, length_scale: Float[Array, ""]) -> Fit:
        def named(kind: str, values: Array) -> OrderedDict[str, Array]:
            # JAX sorts a plain dict's keys, and the tables should follow the model's order.
            names = (f"{kind}_{name}" for name in self.model.components)
            return OrderedDict(zip(names, values, strict=True))

        parameters = named("theta", weights.theta) | named("range", weights.ranges)
        parameters["length_scale"] = jnp.array(jnp.nan) if self.model.integration else length_scale
        at_bound = named("theta", (weights.theta == 0) & jnp.logical_not(self.signed))
        if self.scale_search is not None:
            bounds = jnp.array([self.scale_search.lowest, self.scale_search.highest])
            at_bound["length_scale"] = jnp.isclose(length_scale, bounds, rtol=1e-3).any()
        return Fit(parameters, at_bound, weights.converged)

    def _with_floor(self, problem: logit.Problem, unfloored: logit.Solution) -> logit.Solution:
        """A floor caps each choice's loss, which is no longer convex: this is a local optimum.

        Refitting without the choices on the floor never raises the objective, so repeat until
        they stop changing. The first refit leaves out all that did worse than chance, since a
        few wild choices can hold the fit where none of them reaches the floor.
        """
        floor = self.model.probability_floor
        cap, chance = -np.log(floor), np.log(problem.advantages.shape[-1])

        def refit(state: tuple) -> tuple:
            solution, kept, _, turns = state
            solution = logit.minimise(problem._replace(counted=kept), solution.slopes, self.signed)
            keep = problem.counted & (solution.losses < cap)
            return solution, keep, (keep == kept).all(), turns + 1

        def settle(first_cap: Float[Array, ""]) -> logit.Solution:
            kept = problem.counted & (unfloored.losses < first_cap)
            solution, _, stable, _ = jax.lax.while_loop(
                lambda state: ~state[2] & (state[3] < MAX_TRIMMINGS),
                refit,
                (unfloored, kept, jnp.array(False), 0),
            )
            return solution._replace(
                objective=problem.objective(solution.slopes, apply_floor(solution.losses, floor)),
                converged=solution.converged & stable,
            )

        ends = jax.lax.map(settle, jnp.array([chance, cap]))
        return jax.tree.map(lambda values: values[jnp.argmin(ends.objective)], ends)
