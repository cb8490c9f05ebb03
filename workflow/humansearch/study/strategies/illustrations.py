"""Simulated examples of the task and of the method's parts (Figures 2.1 and 3.1 to 3.7)."""

from collections.abc import Mapping

import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Float
from scipy.special import softmax
from scipy.stats import norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, DotProduct, Matern

from humansearch.models.general import components
from humansearch.models.general.model import GeneralModel
from humansearch.models.history import History
from humansearch.study.strategies.maps import map_table
from humansearch.tasks.grid.landscapes import gp_factor, peak_grids
from humansearch.tasks.grid.task import GridTask

Curve = Float[np.ndarray, "places"]

LINE = np.linspace(-5, 5, 201)
PLACES = LINE[:, None]
KERNELS = {
    "Squared exponential": RBF(1.5),
    "Exponential": Matern(1.5, nu=0.5),
    "Linear": DotProduct(1.5) * 1.5**-2,
}
SAMPLES = 4
LENGTH_SCALES = (0.5, 1, 2, 4)
SHARPNESSES = (0.001, 0.5, 1)
TEMPERATURES, EPSILON = (0.02, 1), 0.5
UCB_BETA = 2
OBSERVED_AT = np.array([30, 95, 150])


def draw(covariance: Float[np.ndarray, "places places"], rng: np.random.Generator) -> Curve:
    """One function from a GP of mean zero."""
    steadied = covariance + 1e-9 * np.eye(len(covariance))
    return np.linalg.cholesky(steadied) @ rng.standard_normal(len(covariance))


def expected_improvement(mean: Curve, sd: Curve, best: float) -> Curve:
    lead = (mean - best) / sd
    return sd * (lead * norm.cdf(lead) + norm.pdf(lead))


def line_samples(rng: np.random.Generator) -> pd.DataFrame:
    kernels = {("kernels", name): kernel for name, kernel in KERNELS.items()}
    kernels |= {("scales", f"Length-scale {scale:g}"): RBF(scale) for scale in LENGTH_SCALES}
    return pd.concat(
        pd.DataFrame({"x": LINE, "value": draw(kernel(PLACES), rng)}).assign(
            lines=lines, panel=panel, sample=sample
        )
        for (lines, panel), kernel in kernels.items()
        for sample in range(SAMPLES)
    )


def optimisation_steps(noise_variance: float, rng: np.random.Generator) -> pd.DataFrame:
    """A belief and three acquisition functions, before and after following the first of them."""
    kernel = RBF(1.2)
    gp = GaussianProcessRegressor(kernel, alpha=noise_variance, optimizer=None)
    truth = draw(kernel(PLACES), rng)
    seen, stages = OBSERVED_AT, []
    for stage in ("before", "after"):
        mean, covariance = gp.fit(PLACES[seen], truth[seen]).predict(PLACES, return_cov=True)
        sd = np.sqrt(np.diag(covariance))
        bound = mean + UCB_BETA * sd
        columns = {
            "stage": stage,
            "x": LINE,
            "truth": truth,
            "observed": np.isin(np.arange(len(LINE)), seen),
            "mean": mean,
            "sd": sd,
            "ucb": bound,
            "thompson": mean + draw(covariance, rng),
            "expected_improvement": expected_improvement(mean, sd, truth[seen].max()),
        }
        stages.append(pd.DataFrame(columns))
        seen = np.append(seen, bound.argmax())
    return pd.concat(stages)


def method_maps(
    model: GeneralModel,
    task: GridTask,
    length_scale: float,
    peak: Mapping[str, float],
    rng: np.random.Generator,
) -> pd.DataFrame:
    (grid,) = peak_grids(task, 1, rng, **peak)
    # A last, unused entry gives the belief after all five observations.
    tiles = rng.choice(task.n_tiles, 6, replace=False)
    scaled = (grid[tiles] - task.reward_centre) / task.reward_scale
    history = History(task, jnp.array(tiles), jnp.array(scaled), jnp.zeros(len(tiles), bool))
    mean, variance = np.asarray(model.learner_at(length_scale).beliefs(history))
    seen, best = tiles[:5], tiles[scaled[:5].argmax()]
    here = task.n_tiles // 2 + task.height + 1

    board = {
        "What the player has seen": np.where(np.isin(np.arange(task.n_tiles), seen), grid, np.nan),
        "The hidden rewards": grid,
    }
    belief = {
        "Mean": task.reward_centre + task.reward_scale * mean[2],
        "SD": task.reward_scale * np.sqrt(variance[2]),
        "True rewards": grid,
    }
    draws = {
        f"Length-scale {scale:g}": gp_factor(task, scale) @ rng.standard_normal(task.n_tiles)
        for scale in LENGTH_SCALES
    }
    pulls = {"Inverse distance": components.closeness(task)[task.manhattan_distances()[here]]} | {
        f"Sharpness {each:g}": np.asarray(components.local_pull(task, jnp.array([here]), each)[0])
        for each in SHARPNESSES
    }
    rules = {f"Softmax, τ = {each:g}": softmax(mean[5] / each) for each in TEMPERATURES}
    rules[f"ε-greedy, ε = {EPSILON:g}"] = np.where(
        np.arange(task.n_tiles) == best, 1 - EPSILON, EPSILON / (task.n_tiles - 1)
    )
    return pd.concat(
        [
            map_table("board", task, board),
            map_table("belief", task, belief, tiles[:2]),
            map_table("draws", task, draws),
            map_table("local", task, pulls, np.array([here])),
            map_table("rules", task, {"GP mean": mean[5]} | rules, seen),
        ]
    )
