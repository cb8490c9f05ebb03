"""An agent's loop and a slice sampler, as a careful user would write them with no JAX."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from jaxtyping import Float, Int
from scipy.linalg import cholesky, solve_triangular

from benchmarks.plain import Places, Round
from humansearch.models.gp.learners import PRIOR_REACH, Integration
from humansearch.tasks.grid.task import GridTask

# The first width of a slice, in prior SDs of the log length-scale and in units of log σ².
SLICE_WIDTH = 2.0


def _predict(
    cross: Float[np.ndarray, "seen tiles"], one_round: Round, noise_variance: float
) -> tuple[Float[np.ndarray, "tiles"], Float[np.ndarray, "tiles"]]:
    tiles, rewards = one_round
    covariance = cross[:, tiles] + noise_variance * np.eye(len(tiles))
    factor = cholesky(covariance, lower=True, check_finite=False)
    targets = np.column_stack([cross, rewards])
    solved = solve_triangular(factor, targets, lower=True, check_finite=False)
    gains = solved[:, :-1]
    return solved[:, -1] @ gains, 1 + noise_variance - (gains**2).sum(axis=0)


@dataclass(frozen=True)
class Agent:
    """The general model at a fixed length-scale. Its kernel and local pull are computed once."""

    task: GridTask
    length_scale: float
    noise_variance: float

    @cached_property
    def _kernel(self) -> Float[np.ndarray, "tiles tiles"]:
        return np.exp(-0.5 * (self.task.euclidean_distances() / self.length_scale) ** 2)

    @cached_property
    def _pull(self) -> Float[np.ndarray, "tiles tiles"]:
        steps, side = self.task.manhattan_distances(), max(self.task.width, self.task.height)
        pull = np.exp(0.5 * np.where(steps == 0, 1, (side - 1) / np.maximum(steps, 1)))
        return pull / pull.sum(axis=1, keepdims=True) * (steps > 0)

    def play(
        self,
        slopes: Float[np.ndarray, "5"],
        grid: Float[np.ndarray, "tiles"],
        draws: Float[np.ndarray, "choices"],
    ) -> Int[np.ndarray, "choices"]:
        reward, uncertainty, greedy, local, novelty = slopes
        scaled = (grid - self.task.reward_centre) / self.task.reward_scale
        tiles, unseen, best = np.zeros(len(draws), int), np.ones(len(grid)), 0
        logits = np.zeros(len(grid))
        for now, draw in enumerate(draws):
            if now:
                seen = tiles[:now]
                mean, variance = _predict(
                    self._kernel[seen], (seen, scaled[seen]), self.noise_variance
                )
                logits = reward * mean + uncertainty * np.sqrt(variance)
                logits += local * self._pull[seen[-1]] + novelty * unseen
                logits[best] += greedy
            running = np.exp(logits - logits.max()).cumsum()
            tile = tiles[now] = running.searchsorted(draw * running[-1], side="right")
            unseen[tile] = 0
            if not now or grid[tile] >= grid[best]:
                best = tile
        return tiles


def slice_posteriors(
    places: Places,
    one_round: Round,
    prior: Integration,
    noise_variance: float,
    rng: np.random.Generator,
) -> Float[np.ndarray, "2 steps tiles"]:
    """The mean and variance after each observation but the last, from `prior.points` samples.

    It samples σ² too, as the thesis does, so it checks our closed form as well as our quadrature.
    The chain runs on from each step to the next, which spares it a warm-up.
    """
    squared = ((places[:, None] - places) ** 2).sum(axis=-1)
    point, steps = np.array([0.0, np.log(prior.variance_scale / prior.variance_shape)]), []

    def kernel(distances: np.ndarray, at: np.ndarray) -> np.ndarray:
        scale = prior.median_length_scale * np.exp(prior.log_length_scale_sd * at[0])
        return np.exp(-distances / (2 * scale**2))

    for now in range(1, len(one_round[0])):
        tiles, first = np.unique(one_round[0][:now], return_index=True)
        rewards, among = one_round[1][first], squared[np.ix_(tiles, tiles)]

        def log_density(
            at: np.ndarray, among: np.ndarray = among, y: np.ndarray = rewards
        ) -> float:
            if abs(at[0]) > PRIOR_REACH:
                return -np.inf
            covariance = kernel(among, at) + noise_variance * np.eye(len(y))
            factor = cholesky(covariance, lower=True, check_finite=False)
            z = solve_triangular(factor, y, lower=True, check_finite=False)
            power, spread = prior.variance_shape + len(y) / 2, prior.variance_scale + z @ z / 2
            of_variance = -power * at[1] - spread * np.exp(-at[1])
            return of_variance - np.log(factor.diagonal()).sum() - at[0] ** 2 / 2

        means, variances, height = [], [], log_density(point)
        for _ in range(prior.points):
            for axis in np.eye(2):
                point, height = _slice_along(axis, log_density, point, height, rng)
            mean, variance = _predict(
                kernel(squared[tiles], point), (tiles, rewards), noise_variance
            )
            means.append(mean)
            variances.append(variance * np.exp(point[1]))
        steps.append((np.mean(means, axis=0), np.mean(variances, axis=0) + np.var(means, axis=0)))
    return np.swapaxes(steps, 0, 1)


def _slice_along(
    axis: Float[np.ndarray, "2"],
    log_density: Callable[[np.ndarray], float],
    point: Float[np.ndarray, "2"],
    height: float,
    rng: np.random.Generator,
) -> tuple[Float[np.ndarray, "2"], float]:
    """Neal (2003): step out, then shrink."""
    level, low = height - rng.exponential(), -SLICE_WIDTH * rng.random()
    high = low + SLICE_WIDTH
    while log_density(point + low * axis) > level:
        low -= SLICE_WIDTH
    while log_density(point + high * axis) > level:
        high += SLICE_WIDTH
    while True:
        move = rng.uniform(low, high)
        if (height := log_density(point + move * axis)) > level:
            return point + move * axis, height
        low, high = (move, high) if move < 0 else (low, move)
