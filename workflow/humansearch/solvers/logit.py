"""The global optimum of an L1-penalised conditional logit, by Newton's method."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax.scipy.linalg import solve
from jaxtyping import Array, Bool, Float

from humansearch.solvers.secant import secant_update

# A fit has converged when its next step would gain under TOLERANCE nats, judged by curvature
# that began as an exact Hessian within NEAR_OPTIMUM nats of the end.
TOLERANCE = 1e-10
NEAR_OPTIMUM = 0.1
MAX_HESSIANS = 12
STEPS_PER_HESSIAN = 50
SUFFICIENT_DECREASE = 1e-4


class Problem(NamedTuple):
    """`advantages` holds each option's features less those of the option chosen."""

    advantages: Float[Array, "features choices options"]
    counted: Bool[Array, "choices"]
    penalty: Float[Array, "features"]
    offset: Float[Array, "choices options"] | None = None  # logits that are held fixed
    ridge: Float[Array, "features"] | None = None  # adds ridge × slope² / 2

    def objective(
        self, slopes: Float[Array, "features"], losses: Float[Array, "choices"]
    ) -> Float[Array, ""]:
        total = jnp.where(self.counted, losses, 0.0).sum() + self.penalty @ jnp.abs(slopes)
        return total if self.ridge is None else total + self.ridge @ slopes**2 / 2


class Solution(NamedTuple):
    slopes: Float[Array, "features"]
    objective: Float[Array, ""]
    losses: Float[Array, "choices"]
    converged: Bool[Array, ""]


class Point(NamedTuple):
    slopes: Float[Array, "features"]
    objective: Float[Array, ""]
    losses: Float[Array, "choices"]
    gradient: Float[Array, "features"]  # of all but the L1 penalty


class _Plan(NamedTuple):
    """The next step from a point, and the nats that it is expected to gain."""

    point: Point
    curvature: Float[Array, "features features"]
    direction: Float[Array, "features"]
    gain: Float[Array, ""]


def minimise(problem: Problem, start: Float[Array, "features"], signed: bool) -> Solution:
    """Minimise the counted choices' loss + Σ penalty·|slope|, with slopes ≥ 0 unless `signed`.

    A Hessian costs about three gradients, so each is followed by a run of quasi-Newton steps.
    """

    def plan_from(point: Point, curvature: Float[Array, "features features"]) -> _Plan:
        slopes, penalty = point.slopes, problem.penalty
        target = _minimise_quadratic(slopes, point.gradient, curvature, penalty, signed)
        gain = point.gradient @ (slopes - target) + penalty @ (jnp.abs(slopes) - jnp.abs(target))
        return _Plan(point, curvature, target - slopes, gain)

    def attempt(state: tuple[_Plan, Array, Array]) -> tuple[_Plan, Array, Array]:
        plan, share, steps = state
        here, move = plan.point, share * plan.direction
        there, _ = evaluate(problem, here.slopes + move)
        moved = plan_from(
            there, secant_update(plan.curvature, move, there.gradient - here.gradient)
        )
        # TOLERANCE lets the last steps through, which gain less than the sum's rounding error.
        required = SUFFICIENT_DECREASE * share * plan.gain - TOLERANCE
        accepted = there.objective <= here.objective - required
        plan = jax.tree.map(lambda new, old: jnp.where(accepted, new, old), moved, plan)
        return plan, jnp.where(accepted, 1.0, share / 3), steps + 1

    def run(state: tuple[Solution, Array]) -> tuple[Solution, Array]:
        solution, runs = state
        point, probabilities = evaluate(problem, solution.slopes)
        first = plan_from(point, hessian_at(problem, probabilities))
        near = first.gain < NEAR_OPTIMUM
        goal = jnp.where(near, TOLERANCE, NEAR_OPTIMUM)
        last, _, _ = jax.lax.while_loop(
            lambda now: (now[0].gain >= goal) & (now[2] < STEPS_PER_HESSIAN),
            attempt,
            (first, jnp.ones(()), jnp.array(0)),
        )
        slopes, objective, losses, _ = last.point
        return Solution(slopes, objective, losses, near & (last.gain < TOLERANCE)), runs + 1

    unsolved = Solution(start, jnp.zeros(()), jnp.zeros(problem.counted.shape), jnp.array(False))
    return jax.lax.while_loop(
        lambda now: ~now[0].converged & (now[1] < MAX_HESSIANS), run, (unsolved, jnp.array(0))
    )[0]


def evaluate(
    problem: Problem, slopes: Float[Array, "features"]
) -> tuple[Point, Float[Array, "choices options"]]:
    """Also gives the options' probabilities, which are 0 in choices that are not counted."""
    flat = problem.advantages.reshape(len(slopes), -1)
    logits = (slopes @ flat).reshape(problem.advantages.shape[1:])
    if problem.offset is not None:
        logits += problem.offset
    highest = jnp.max(logits, axis=-1)
    odds = jnp.exp(logits - highest[:, None])
    total = odds.sum(axis=-1)
    losses, probabilities = highest + jnp.log(total), odds * (problem.counted / total)[:, None]
    gradient = flat @ probabilities.ravel()
    if problem.ridge is not None:
        gradient += problem.ridge * slopes
    return Point(slopes, problem.objective(slopes, losses), losses, gradient), probabilities


def hessian_at(
    problem: Problem, probabilities: Float[Array, "choices options"]
) -> Float[Array, "features features"]:
    """The features' covariance under the model, summed over choices."""
    # One feature at a time is faster than a single long, thin matrix product.
    weighted = [feature * probabilities for feature in problem.advantages]
    means = jnp.stack([each @ jnp.ones(each.shape[-1]) for each in weighted])
    flat = problem.advantages.reshape(len(weighted), -1)
    hessian = jnp.stack([flat @ each.ravel() for each in weighted]) - means @ means.T
    return hessian if problem.ridge is None else hessian + jnp.diag(problem.ridge)


def _minimise_quadratic(
    slopes: Float[Array, "features"],
    gradient: Float[Array, "features"],
    hessian: Float[Array, "features features"],
    penalty: Float[Array, "features"],
    signed: bool,
) -> Float[Array, "features"]:
    """The exact minimum of the loss's quadratic model plus the penalty, by an active-set search.

    Each turn solves for the non-zero slopes, and stops short where one of them reaches zero.
    After a whole step it frees the zero that most wants to move, until none does.
    """
    # At short length-scales uncertainty and novelty coincide; the ridge keeps the solve finite.
    hessian = hessian + jnp.diag(1e-10 * jnp.diag(hessian) + 1e-14)
    identity = jnp.eye(len(slopes))

    def turn(state: tuple[Array, Array, Array, Array]) -> tuple[Array, Array, Array, Array]:
        point, settled, _, turns = state
        pull = gradient + hessian @ (point - slopes)
        sign = jnp.where(point != 0, jnp.sign(point), jnp.where(signed, -jnp.sign(pull), 1.0))
        residual = pull + penalty * sign
        urge = jnp.where(point == 0, -residual * sign, 0.0)
        freed = settled & (urge > 0) & (jnp.arange(len(point)) == jnp.argmax(urge))
        free = (point != 0) | freed

        system = jnp.where(free[:, None] & free, hessian, identity)
        move = jnp.where(free, solve(system, -residual * free, assume_a="pos"), 0.0)
        room = jnp.where(move * sign < 0, -point / move, jnp.inf)
        length = jnp.minimum(room.min(), 1.0)
        point = jnp.where(room <= length, 0.0, point + length * move)
        return point, length == 1, settled & ~freed.any(), turns + 1

    start = (slopes, jnp.array(False), jnp.array(False), jnp.array(0))
    most_turns = 6 * len(slopes)
    return jax.lax.while_loop(lambda state: ~state[2] & (state[3] < most_turns), turn, start)[0]
