"""Simulated examples that explain the task and the model. They say nothing about people."""

from collections.abc import Mapping

import jax.numpy as jnp
import numpy as np
import pandas as pd

from humansearch.models.gp.posteriors import prefix_posteriors
from humansearch.models.history import History
from humansearch.tasks.grid.landscapes import gp_factor, unit_grids
from humansearch.tasks.grid.task import GridTask

GRIDS_PER_CONDITION = 3
# Figure 5.2 of the thesis: three observations of a function whose length-scale is 2.
TRUE_SCALE, ASSUMED_SCALES = 2.0, (2.0, 0.8)
OBSERVED_AT = (2, 5, 7)
POINTS_PER_TILE = 20


def example_grids(
    task: GridTask, length_scales: Mapping[str, float], rng: np.random.Generator
) -> pd.DataFrame:
    """Draws from a GP, each rescaled to run from 0 to 100 as in Wu et al.'s experiment."""
    tiles = pd.DataFrame(task.coordinates(), columns=["x", "y"])
    grids = []
    for condition, scale in length_scales.items():
        rewards = 100 * unit_grids(gp_factor(task, scale), GRIDS_PER_CONDITION, rng)
        grids += [
            tiles.assign(condition=condition, length_scale=scale, grid=grid, reward=reward)
            for grid, reward in enumerate(rewards, start=1)
        ]
    return pd.concat(grids).assign(data="simulated")


def gp_curves(noise_variance: float, rng: np.random.Generator) -> pd.DataFrame:
    line = GridTask(10 * POINTS_PER_TILE + 1, 1, 0, 1)
    truth = gp_factor(line, TRUE_SCALE * POINTS_PER_TILE) @ rng.standard_normal(line.n_tiles)
    # A last, unused entry gives the belief after all three observations.
    seen = np.array([*OBSERVED_AT, 0]) * POINTS_PER_TILE
    history = History(line, jnp.array(seen), jnp.array(truth[seen]), jnp.zeros(len(seen), bool))
    places = np.arange(line.n_tiles)
    curve = pd.DataFrame(
        {"x": places / POINTS_PER_TILE, "truth": truth, "observed": np.isin(places, seen[:-1])}
    )
    curves = []
    for scale in ASSUMED_SCALES:
        belief = prefix_posteriors(history, scale * POINTS_PER_TILE, noise_variance)
        mean, variance = np.asarray(belief)[:, -1]
        curves.append(curve.assign(length_scale=scale, mean=mean, sd=np.sqrt(variance)))
    return pd.concat(curves).assign(data="simulated")
