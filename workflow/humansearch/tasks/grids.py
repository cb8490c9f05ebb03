"""The reward grid of each person's each round: the published one, or a stand-in."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from jaxtyping import Float

from humansearch.data.conditions import ByCondition
from humansearch.data.seeds import generator
from humansearch.errors import StudyError
from humansearch.tasks.grid import GridTask
from humansearch.tasks.landscapes import gp_factor, unit_grids

# A round's rewards must lie this many noise SDs from its grid, or nearer (root mean square).
LARGEST_MISFIT = 3


def grid_table(
    task: GridTask, rounds: pd.DataFrame, rewards: Float[np.ndarray, "rounds tiles"], stand_in: bool
) -> pd.DataFrame:
    tiles = pd.DataFrame(task.coordinates(), columns=["x", "y"])
    table = rounds[["participant", "round"]].merge(tiles, how="cross")
    return table.assign(reward=rewards.ravel(), stand_in=stand_in)


def stand_ins(
    task: GridTask, trials: pd.DataFrame, length_scales: Mapping[str, float], seed: int
) -> pd.DataFrame:
    """Fresh draws from each condition's GP, where the grids that people saw are not public."""
    scales = ByCondition(length_scales)
    factors = {scale: gp_factor(task, scale) for scale in scales.values()}
    rounds = trials.drop_duplicates(["participant", "round"])
    values = [
        unit_grids(
            factors[scales[condition]], len(own), generator(seed, "stand-in grids", participant)
        )
        for (participant, condition), own in rounds.groupby(
            ["participant", "condition"], sort=False
        )
    ]
    return grid_table(task, rounds, _as_rewards(task, np.concatenate(values)), stand_in=True)


def matched(
    task: GridTask, trials: pd.DataFrame, published: Mapping[str, pd.DataFrame], noise_sd: float
) -> pd.DataFrame:
    """For each round, the grid of its condition that is nearest its rewards, by least squares."""
    candidates = {}
    for condition, table in published.items():
        values = table.pivot(index="grid", columns=["x", "y"], values="value").sort_index(axis=1)
        if values.columns.tolist() != list(map(tuple, task.coordinates())):
            raise StudyError(f"The published {condition} grids are not the size of the task.")
        candidates[condition] = _as_rewards(task, values.to_numpy())

    nearest = []
    keys = ["participant", "round", "condition"]
    for (participant, number, condition), seen in trials.groupby(keys, sort=False):
        grids, tiles = candidates[condition], seen["x"] * task.height + seen["y"]
        misfit = np.sqrt(((grids[:, tiles] - seen["reward"].to_numpy()) ** 2).mean(axis=1))
        if misfit.min() > LARGEST_MISFIT * noise_sd + 0.5:  # rewards may have been rounded
            raise StudyError(
                f"Participant {participant}, round {number}: no published {condition} grid fits "
                f"the rewards (the nearest is off by {misfit.min():.1f}). Check the dataset's "
                "published_grids, reward_noise_sd and task."
            )
        nearest.append(grids[misfit.argmin()])
    return grid_table(task, trials.drop_duplicates(keys), np.array(nearest), stand_in=False)


def _as_rewards(task: GridTask, values: Float[np.ndarray, "*shape"]) -> Float[np.ndarray, "*shape"]:
    """Values from 0 to 1 span the task's reward scale, about its centre."""
    return task.reward_centre + task.reward_scale * (values - 0.5)
