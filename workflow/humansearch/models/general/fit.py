"""Fitting the general model.

The thesis minimises NLL(w / τ) + ρ·Σw with w ≥ 0 and τ ≥ e⁻⁵. Only θ = w / τ reaches the
likelihood, so τ ends on its bound and what is left, NLL(θ) + ρ·e⁻⁵·Σθ, is convex.
"""

from collections import OrderedDict
from typing import TYPE_CHECKING, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Bool, Float

from humansearch.models.interface import Fit, Parameter
from humansearch.models.likelihood import apply_floor, at_chosen, score_ranges
from humansearch.solvers import logit
from humansearch.solvers.profile import minimise_profile
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Rounds

if TYPE_CHECKING:
    from humansearch.models.general.model import GeneralModel

LOWEST_TEMPERATURE = float(np.exp(-5))
MAX_TRIMMINGS = 50


class ScaleSearch(NamedTuple):
    """The bounds of a free length-scale, and how many points are scanned between them."""

    lowest: float = 0.2
    highest: float = 5.0
    points: int = 33

    @property
    def parameter(self) -> Parameter:
        return Parameter(self.lowest, self.highest, "log")


class Weights(NamedTuple):
    """The best weights at one length-scale."""

    objective: Float[Array, ""]
    theta: Float[Array, "components"]
    ranges: Float[Array, "components"]
    converged: Bool[Array, ""]


def fit(model: "GeneralModel", task: GridTask, rounds: Rounds) -> Fit:
    zeros = jnp.zeros(len(model.components))
    cold = Weights(jnp.array(jnp.inf), zeros, zeros + 1, jnp.array(False))
    if not model.free_length_scale:
        scale = jnp.asarray(model.learner_value(task, {}))
        return described(model, fit_weights(model, task, rounds, scale, cold), scale)
    lowest, highest, points = model.scale_search
    log_scale, weights = minimise_profile(
        lambda log_scale, warm: fit_weights(model, task, rounds, jnp.exp(log_scale), warm),
        np.linspace(np.log(lowest), np.log(highest), points),
        cold,
    )
    return described(model, weights, jnp.exp(log_scale))


def problem_at(
    model: "GeneralModel", task: GridTask, rounds: Rounds, length_scale: ArrayLike
) -> tuple[logit.Problem, Float[Array, "components"]]:
    """And the components' ranges."""
    scores = model.scores(task, {"length_scale": length_scale}, rounds)
    ranges = score_ranges(scores, rounds)
    advantages = scores - at_chosen(scores, rounds)[..., None]
    # Solving for θ / range spares a pass over the scores.
    penalty = model.l1 * LOWEST_TEMPERATURE * ranges
    ridge = None if model.ridge is None else jnp.full(len(ranges), model.ridge)
    advantages = advantages.reshape(len(ranges), -1, task.n_tiles)
    return logit.Problem(advantages, jnp.ravel(rounds.chosen), penalty, ridge=ridge), ranges


def fit_weights(
    model: "GeneralModel", task: GridTask, rounds: Rounds, length_scale: ArrayLike, warm: Weights
) -> Weights:
    problem, ranges = problem_at(model, task, rounds, length_scale)
    solution = logit.minimise(problem, warm.theta / warm.ranges, model.signed)
    if model.probability_floor:
        solution = _with_floor(problem, solution, model.probability_floor, model.signed)
    return Weights(solution.objective, solution.slopes * ranges, ranges, solution.converged)


def described(model: "GeneralModel", weights: Weights, length_scale: Float[Array, ""]) -> Fit:
    def named(kind: str, values: Array) -> OrderedDict[str, Array]:
        # JAX sorts a plain dict's keys, and the tables should follow the model's order.
        return OrderedDict(
            zip((f"{kind}_{name}" for name in model.components), values, strict=True)
        )

    parameters = named("theta", weights.theta) | named("range", weights.ranges)
    parameters["length_scale"] = jnp.array(jnp.nan) if model.integration else length_scale
    at_bound = named("theta", (weights.theta == 0) & jnp.logical_not(model.signed))
    if model.free_length_scale:
        at_bound["length_scale"] = jnp.isclose(
            length_scale, jnp.array(model.scale_search[:2]), rtol=1e-3
        ).any()
    return Fit(parameters, at_bound, weights.converged)


def _with_floor(
    problem: logit.Problem, unfloored: logit.Solution, floor: float, signed: bool
) -> logit.Solution:
    """A floor caps each choice's loss, which is no longer convex: this is a local optimum.

    Refitting without the choices on the floor never raises the objective, so repeat until
    they stop changing. The first refit leaves out all that did worse than chance, since a
    few wild choices can hold the fit where none of them reaches the floor.
    """
    cap, chance = -np.log(floor), np.log(problem.advantages.shape[-1])

    def refit(state: tuple) -> tuple:
        solution, kept, _, turns = state
        solution = logit.minimise(problem._replace(counted=kept), solution.slopes, signed)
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
