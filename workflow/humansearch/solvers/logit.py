"""The global optimum of an L1-penalised conditional logit, by Newton's method."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax.scipy.linalg import solve
from jaxtyping import Array, ArrayLike, Bool, Float

from humansearch.solvers.batching import either, row_sums
from humansearch.solvers.secant import secant_update

# A fit has converged when its next step would gain under TOLERANCE nats, judged by curvature
# that began as an exact Hessian within NEAR_OPTIMUM nats of the end.
TOLERANCE = 1e-10
NEAR_OPTIMUM = 0.1
MAX_STEPS = 600
STEPS_PER_HESSIAN = 50
SUFFICIENT_DECREASE = 1e-4
# A fit gives up when its next step would close under this share of the gap to a rival.
HOPELESS = 0.02
# More than the share of a curvature that float32 can lose.
ROUNDING = 1e-5


class Problem(NamedTuple):
    """`advantages` holds each option's features less those of the option chosen."""

    advantages: Float[Array, "features choices options"]
    counted: Bool[Array, "choices"]
    penalty: Float[Array, "features"]
    offset: Float[Array, "choices options"] | None = None  # logits that are held fixed
    ridge: Float[Array, "features"] | None = None  # adds ridge × slope² / 2
    # The most that one choice can cost. With it the loss is not convex, and an optimum is local.
    cap: Float[Array, ""] | None = None

    def objective(
        self, slopes: Float[Array, "features"], losses: Float[Array, "choices"]
    ) -> Float[Array, ""]:
        losses = losses if self.cap is None else jnp.minimum(losses, self.cap)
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
    near: Bool[Array, ""]  # whether its last exact Hessian was near the optimum

    @property
    def unstarted(self) -> Bool[Array, ""]:
        return self.gain == jnp.inf

    @property
    def converged(self) -> Bool[Array, ""]:
        return self.near & (self.gain < TOLERANCE)


def minimise(
    problem: Problem,
    start: Float[Array, "features"],
    signed: bool,
    rival: ArrayLike = jnp.inf,
    enough: ArrayLike = 0.0,
    in_float32: bool = False,
) -> Solution:
    """Minimise the counted choices' loss + Σ penalty·|slope|, with slopes ≥ 0 unless `signed`.

    A Hessian costs about two gradients, so each is followed by a run of quasi-Newton steps. It
    stops short, unconverged, once it cannot beat a `rival` objective or would gain under `enough`.
    `in_float32` is as in `hessian_at`.
    """

    def attempt(state: tuple[_Plan, Array, Array]) -> tuple[_Plan, Array, Array]:
        plan, share, steps = state
        here, move = plan.point, share * plan.direction
        there, probabilities = evaluate(problem, here.slopes + move)
        # TOLERANCE lets the last steps through, which gain less than the sum's rounding error.
        required = SUFFICIENT_DECREASE * share * plan.gain - TOLERANCE
        accepted = plan.unstarted | (there.objective <= here.objective - required)
        # The curvature is far off after a step that had to be cut twice, and at the start.
        stale = (share < 0.3) | ((steps + 1) % STEPS_PER_HESSIAN == 0)
        renew = accepted & (stale | (~plan.near & (plan.gain < NEAR_OPTIMUM) & (enough == 0)))
        curvature = jax.lax.cond(
            renew,
            lambda: hessian_at(problem, probabilities, in_float32),
            lambda: secant_update(plan.curvature, move, there.gradient - here.gradient),
        )
        slopes, penalty = there.slopes, problem.penalty
        target = _minimise_quadratic(slopes, there.gradient, curvature, penalty, signed)
        gain = there.gradient @ (slopes - target) + penalty @ (jnp.abs(slopes) - jnp.abs(target))
        near = jnp.where(renew, gain < NEAR_OPTIMUM, plan.near)
        moved = _Plan(there, curvature, target - slopes, gain, near)
        accepted &= renew | ~jnp.isnan(gain)
        plan = either(accepted, moved, plan)
        return plan, jnp.where(accepted, 1.0, share / 3), steps + 1

    def going(state: tuple[_Plan, Array, Array]) -> Bool[Array, ""]:
        plan, _, steps = state
        hopeless = (plan.gain > TOLERANCE) & (plan.gain < HOPELESS * (plan.point.objective - rival))
        ended = plan.converged | hopeless | (jnp.abs(plan.gain) < enough) | jnp.isnan(plan.gain)
        return ~ended & (steps < MAX_STEPS)

    zero, zeros = jnp.zeros(()), jnp.zeros_like(start)
    unseen = Point(start, zero, jnp.zeros(problem.counted.shape), zeros)
    first = _Plan(unseen, jnp.outer(zeros, zeros), zeros, zero + jnp.inf, jnp.array(False))
    last = jax.lax.while_loop(going, attempt, (first, zero, jnp.array(0)))[0]
    return Solution(*last.point[:3], last.converged)


def evaluate(
    problem: Problem, slopes: Float[Array, "features"]
) -> tuple[Point, Float[Array, "choices options"]]:
    """The objective at these slopes, and the options' probabilities: 0 in uncounted choices."""
    flat, shape = problem.advantages.reshape(len(slopes), -1), problem.advantages.shape[1:]
    logits = slopes @ flat if problem.offset is None else slopes @ flat + problem.offset.ravel()
    odds, total, losses = _odds(logits, shape[1])
    counted = problem.counted if problem.cap is None else problem.counted & (losses < problem.cap)
    probabilities = odds * _repeated(counted / total, shape[1])
    gradient = flat @ probabilities
    if problem.ridge is not None:
        gradient += problem.ridge * slopes
    point = Point(slopes, problem.objective(slopes, losses), losses, gradient)
    return point, probabilities.reshape(shape)


def _odds(
    logits: Float[Array, "choices*options"], options: int
) -> tuple[Float[Array, "choices*options"], Float[Array, "choices"], Float[Array, "choices"]]:
    """Each option's odds, each choice's total, and its log-sum-exp. The chosen option's logit is 0,
    so the usual shift by the highest is seldom needed, and is made only then."""

    def summed(shifted: Array, shift: Array) -> tuple[Array, ...]:
        odds = jnp.exp(shifted)
        return shifted, shift, odds, row_sums(odds.reshape(-1, options))

    def with_shift(found: tuple[Array, ...]) -> tuple[Array, ...]:
        highest = found[0].reshape(-1, options).max(axis=-1)
        return summed(found[0] - jnp.repeat(highest, options), highest)

    # A loop of at most one turn, since a `cond` would copy the odds.
    widest = float(jnp.finfo(logits.dtype).max) ** 0.8
    _, shift, odds, total = jax.lax.while_loop(
        lambda found: (jnp.maximum(found[-1], 1 / found[-1]) > widest).any(),
        with_shift,
        summed(logits, jnp.zeros(len(logits) // options, logits.dtype)),
    )
    return odds, total, shift + jnp.log(total)


def _repeated(values: Float[Array, "choices"], times: int) -> Float[Array, "choices*times"]:
    """`jnp.repeat`, which XLA vectorises only for a power of two. A product is faster elsewhere."""
    if times.bit_count() == 1:
        return jnp.repeat(values, times)
    return (jnp.stack([values, values], 1) @ jnp.full((2, times), 0.5, values.dtype)).ravel()


def hessian_at(
    problem: Problem, probabilities: Float[Array, "choices options"], in_float32: bool = False
) -> Float[Array, "features features"]:
    """`in_float32` takes a third of the time, and will do if no direction is nearly flat."""
    if in_float32:
        parts = (each.astype(jnp.float32) for each in (problem.advantages, probabilities))
        hessian = _covariance(*parts).astype(probabilities.dtype)
        hessian += jnp.diag(ROUNDING * jnp.diag(hessian))
    else:
        hessian = _covariance(problem.advantages, probabilities)
    return hessian if problem.ridge is None else hessian + jnp.diag(problem.ridge)


def _covariance(
    features: Float[Array, "features choices options"],
    probabilities: Float[Array, "choices options"],
) -> Float[Array, "features features"]:
    """Of the features under the model, summed over choices."""
    flat = features.reshape(len(features), -1)

    # One feature at a time is faster than a single long, thin matrix product.
    def of_one(index: Array) -> tuple[Array, Array]:
        weighted = features[index] * probabilities
        return row_sums(weighted), flat @ weighted.ravel()

    means, products = jax.lax.map(of_one, jnp.arange(len(features)))
    return products - means @ means.T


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
