"""Fitting the general model.

The thesis minimises NLL(w / τ) + ρ·Σw with w ≥ 0 and τ ≥ e⁻⁵. Only θ = w / τ reaches the
likelihood, so τ ends on its bound and what is left, NLL(θ) + ρ·e⁻⁵·Σθ, is convex.
"""

from collections import OrderedDict
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Bool, Float

from humansearch.models.interface import Fit, Parameter
from humansearch.models.likelihood import advantages, apply_floor, score_ranges
from humansearch.solvers import logit
from humansearch.solvers.profile import minimise_profile
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Rounds

if TYPE_CHECKING:
    from humansearch.models.general.model import GeneralModel

LOWEST_TEMPERATURE = float(np.exp(-5))
# The nats that are not worth gaining in a fit that only starts another.
ROUGH = 0.05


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
    # Under a floor, the slopes of the two fits from which it descended.
    rough: Float[Array, "2 components"]

    @classmethod
    def of(cls, slopes: Float[Array, "components"]) -> "Weights":
        """A start, which any fit beats."""
        ones, rough = jnp.ones(len(slopes)), jnp.stack([slopes, 0 * slopes])
        return cls(jnp.array(jnp.inf), slopes, ones, jnp.array(False), rough)


def fit(
    model: "GeneralModel",
    task: GridTask,
    rounds: Rounds,
    slopes: Float[Array, "components"] | None = None,
) -> Fit:
    """It starts from these `slopes`, or from zeros."""
    start = jnp.zeros(len(model.components)) if slopes is None else slopes
    cold = Weights.of(start)
    if not model.free_length_scale:
        scale = jnp.asarray(model.learner_value(task, {}))
        return described(model, fit_weights(model, task, rounds, scale, cold), scale)
    lowest, highest, points = model.scale_search
    log_scale, weights = minimise_profile(
        lambda log_scale, *others: fit_weights(model, task, rounds, jnp.exp(log_scale), *others),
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
    # Solving for θ / range spares a pass over the scores.
    penalty = model.penalties(task, ranges)
    ridge = None if model.ridge is None else jnp.full(len(ranges), model.ridge)
    by_choice = advantages(scores, rounds).reshape(len(ranges), -1, task.n_tiles)
    return logit.Problem(by_choice, jnp.ravel(rounds.chosen), penalty, ridge=ridge), ranges


def fit_weights(
    model: "GeneralModel",
    task: GridTask,
    rounds: Rounds,
    length_scale: ArrayLike,
    warm: Weights,
    rival: ArrayLike = jnp.inf,
) -> Weights:
    """They are rough if they cannot beat a `rival` objective."""
    problem, ranges = problem_at(model, task, rounds, length_scale)
    if floor := model.probability_floor:
        found, rough = _with_floor(floor, problem, warm.rough, model.signed, rival)
    else:
        found = logit.minimise(problem, warm.theta / warm.ranges, model.signed, rival)
        rough = warm.rough
    return Weights(found.objective, found.slopes * ranges, ranges, found.converged, rough)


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
    floor: float,
    problem: logit.Problem,
    starts: Float[Array, "2 components"],
    signed: bool,
    rival: ArrayLike,
) -> tuple[logit.Solution, Float[Array, "2 components"]]:
    """A floor caps each choice's loss, which is no longer convex: this is the better of two local
    optima.

    One descends from the fit without a floor. The other descends from a refit without the choices
    that did worse than chance, since a few wild ones can hold the fit where none reaches the floor.
    Those two are convex, so `starts` only hasten them. It also gives where they ended.
    """
    cap, chance = -np.log(floor), np.log(problem.advantages.shape[-1])

    # The four fits are turns of one loop, so that the solver is compiled once.
    def turn(state: tuple, plan: tuple[Array, Array]) -> tuple[tuple, logit.Solution]:
        (slopes, curvature, kept, rival), (capped, start) = state, plan
        own = problem._replace(
            counted=problem.counted & (capped | kept), cap=jnp.where(capped, cap, jnp.inf)
        )
        found = logit.minimise(
            own,
            jnp.where(start.any(), start, slopes),
            signed,
            jnp.where(capped, rival, jnp.inf),
            jnp.where(capped, 0, ROUGH),
            curvature,
        )
        after_rough = (found.slopes, found.curvature, found.losses < chance, rival)
        after_capped = (slopes, curvature, kept, jnp.minimum(rival, found.objective))
        return jax.tree.map(partial(jnp.where, capped), after_capped, after_rough), found

    capped, zeros = jnp.array([False, True, False, True]), jnp.zeros(starts.shape[1])
    first = (zeros, jnp.outer(zeros, zeros), problem.counted, jnp.asarray(rival, float))
    ends = jax.lax.scan(turn, first, (capped, jnp.stack([starts[0], zeros, starts[1], zeros])))[1]
    better = jnp.argmin(jnp.where(capped, ends.objective, jnp.inf))
    best = jax.tree.map(lambda values: values[better], ends)
    objective = problem.objective(best.slopes, apply_floor(best.losses, floor))
    return best._replace(objective=objective), ends.slopes[::2]
