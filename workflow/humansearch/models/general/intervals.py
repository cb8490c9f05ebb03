"""The general model's intervals: where its penalised objective has risen enough."""

from typing import TYPE_CHECKING

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from humansearch.models.general.fit import Weights, fit_weights, problem_at
from humansearch.models.interface import BOUND, Parameters
from humansearch.solvers import logit
from humansearch.solvers.interval_ends import RISE, interval_ends
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Rounds

if TYPE_CHECKING:
    from humansearch.models.general.model import GeneralModel

TOLERANCE, MOST_STEPS = 1e-3, 40


def profile_intervals(
    model: "GeneralModel", task: GridTask, rounds: Rounds, fit: Parameters
) -> dict[str, Float[Array, "2"]]:
    """Those of θ hold the length-scale at its fit."""
    found = dict(
        zip(
            (f"theta_{name}" for name in model.components),
            _theta_ends(model, task, rounds, fit),
            strict=True,
        )
    )
    if not model.free_length_scale:
        return found
    scale, warm = model.scale_search.parameter, Weights.of(model.slopes(fit))
    lowest = fit_weights(model, task, rounds, fit["length_scale"], warm).objective

    def rise(_: Array, coordinate: Array, point: Array, afresh: Array) -> tuple[Array, Array]:
        return fit_weights(
            model, task, rounds, scale.at(coordinate), warm
        ).objective - lowest, point

    (ends,) = interval_ends(rise, scale.coordinate_of(fit["length_scale"])[None], BOUND)
    return found | {"length_scale": scale.at(ends)}


def _theta_ends(
    model: "GeneralModel", task: GridTask, rounds: Rounds, fit: Parameters
) -> Float[Array, "components 2"]:
    problem, ranges = problem_at(model, task, rounds, model.learner_value(task, fit))
    best = model.slopes(fit)
    optimum, probabilities = logit.evaluate(problem, best)
    curvature = jnp.diag(logit.hessian_at(problem, probabilities))
    lowest = jnp.where(model.signed, -jnp.inf, 0)

    def end(which: Array, side: Array) -> Array:
        """The profile is convex, so Newton's method cannot lose its way."""
        own, held = problem.advantages[which], jnp.arange(len(best)) == which
        others = problem._replace(advantages=jnp.where(held[:, None, None], 0, problem.advantages))

        def step(state: tuple) -> tuple:
            value, slopes, _, steps = state
            slopes = logit.minimise(
                others._replace(offset=value * own), slopes, model.signed
            ).slopes
            point, _ = logit.evaluate(problem, jnp.where(held, value, slopes))
            excess = point.objective - optimum.objective - RISE
            slope = point.gradient[which] + problem.penalty[which] * jnp.where(value < 0, -1, 1)
            done = (jnp.abs(excess) < TOLERANCE) | ((value == lowest) & (side < 0) & (excess < 0))
            moved = value - side * excess / jnp.maximum(side * slope, 1e-3 * problem.penalty[which])
            return jnp.where(done, value, jnp.maximum(moved, lowest)), slopes, done, steps + 1

        reach = jnp.minimum(3 / jnp.sqrt(jnp.abs(curvature[which])), 20 / ranges[which])
        first = (jnp.maximum(best[which] + side * reach, lowest), best * ~held, False, 0)
        value, _, done, _ = jax.lax.while_loop(lambda s: ~s[2] & (s[3] < MOST_STEPS), step, first)
        return jnp.where(done, value * ranges[which], jnp.nan)

    wanted = (jnp.arange(len(best)).repeat(2), jnp.tile(jnp.array([-1, 1]), len(best)))
    return jax.lax.map(lambda pair: end(*pair), wanted).reshape(-1, 2)
