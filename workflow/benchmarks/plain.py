"""The same computations as a careful user would write them, with no JAX.

They are the baselines of the benchmarks, and what the tests check the fast paths against.
"""

from collections.abc import Sequence

import numpy as np
from jaxtyping import Float, Int
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import OptimizeResult, differential_evolution, minimize
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

# The tiles and scaled rewards of one round, without padding. Its first entry was revealed.
Round = tuple[Int[np.ndarray, "entries"], Float[np.ndarray, "entries"]]
Places = Int[np.ndarray, "tiles 2"]


def sklearn_posteriors(
    places: Places, one_round: Round, length_scale: float, noise_variance: float
) -> Float[np.ndarray, "2 choices tiles"]:
    """The mean and variance before each choice, refitting each time."""
    tiles, rewards = one_round
    process = GaussianProcessRegressor(RBF(length_scale), alpha=noise_variance, optimizer=None)
    steps = []
    for seen in range(1, len(tiles)):
        mean, sd = process.fit(places[tiles[:seen]], rewards[:seen]).predict(
            places, return_std=True
        )
        steps.append((mean, sd**2 + noise_variance))
    return np.swapaxes(steps, 0, 1)


def _losses(
    logits: Float[np.ndarray, "choices tiles"], chosen: Int[np.ndarray, "choices"]
) -> Float[np.ndarray, "choices"]:
    logits = logits - logits.max(axis=1, keepdims=True)
    return np.log(np.exp(logits).sum(axis=1)) - logits[np.arange(len(chosen)), chosen]


def evolve_general(
    scores: Float[np.ndarray, "components choices tiles"],
    chosen: Int[np.ndarray, "choices"],
    l1: float,
    rng: np.random.Generator,
) -> OptimizeResult:
    """The thesis's objective over the weights and log τ, with SciPy's default settings."""
    flat = scores.reshape(len(scores), -1)

    def objective(point: Float[np.ndarray, "dimensions"]) -> float:
        weights, tau = point[:-1], np.exp(point[-1])
        logits = (weights / tau @ flat).reshape(scores.shape[1:])
        return _losses(logits, chosen).sum() + l1 * weights.sum()

    return differential_evolution(objective, [(0, 1)] * len(scores) + [(-5, 5)], rng=rng)


def descend_general(
    scores: Float[np.ndarray, "components choices tiles"],
    chosen: Int[np.ndarray, "choices"],
    l1: float,
) -> OptimizeResult:
    """The convex form of that objective, by L-BFGS with its analytic gradient."""
    flat = scores.reshape(len(scores), -1)
    slope = l1 * np.exp(-5) - scores[:, np.arange(len(chosen)), chosen].sum(axis=1)

    def objective(theta: Float[np.ndarray, "components"]) -> tuple[float, np.ndarray]:
        logits = (theta @ flat).reshape(scores.shape[1:])
        highest = logits.max(axis=1, keepdims=True)
        odds = np.exp(logits - highest)
        total = odds.sum(axis=1, keepdims=True)
        return (highest + np.log(total)).sum() + slope @ theta, flat @ (
            odds / total
        ).ravel() + slope

    return minimize(objective, np.zeros(len(scores)), jac=True, bounds=[(0, None)] * len(scores))


def gp_ucb_loss(
    log_parameters: Float[np.ndarray, "3"],
    places: Places,
    rounds: Sequence[Round],
    noise_variance: float,
    local: bool = False,
) -> float:
    """Wu et al.'s loss at a log length-scale, β and temperature, refitting the GP at each step."""
    length_scale, beta, temperature = np.exp(log_parameters)
    x, y = places[:, None, 0] - places[:, 0], places[:, None, 1] - places[:, 1]
    kernel = np.exp(-(x**2 + y**2) / (2 * length_scale**2))
    total = 0.0
    for tiles, rewards in rounds:
        cross = kernel[tiles]
        covariance = cross[:, tiles] + noise_variance * np.eye(len(tiles))
        utility = np.empty((len(tiles) - 1, len(places)))
        for seen in range(1, len(tiles)):
            factor = cholesky(covariance[:seen, :seen], lower=True, check_finite=False)
            targets = np.column_stack([cross[:seen], rewards[:seen]])
            solved = solve_triangular(factor, targets, lower=True, check_finite=False)
            gains, surprises = solved[:, :-1], solved[:, -1]
            variance = 1 + noise_variance - (gains**2).sum(axis=0)
            utility[seen - 1] = surprises @ gains + beta * np.sqrt(variance)
        utility[0, tiles[0]] = rewards[0]
        utility = np.where(utility < 0, 1e-4, np.minimum(utility, 100))
        if local:
            utility /= np.maximum(np.abs(x[tiles[:-1]]) + np.abs(y[tiles[:-1]]), 1)
        probability = np.exp(-_losses(utility / temperature, tiles[1:]))
        total -= np.log(np.clip(probability, 1e-5, 0.99999)).sum()
    return total


def evolve_gp_ucb(
    places: Places, rounds: Sequence[Round], noise_variance: float, rng: np.random.Generator
) -> OptimizeResult:
    """The authors' recipe: 30 candidates for 100 generations."""
    return differential_evolution(
        gp_ucb_loss,
        [(-5, 5)] * 3,
        args=(places, rounds, noise_variance),
        popsize=10,
        maxiter=100,
        tol=0,
        atol=-1,  # never stop early
        polish=False,
        rng=rng,
    )
