"""The published reward grid of each person's each round."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.errors import StudyError
from humansearch.tasks.grid.task import GridTask

# A round's rewards must lie this many noise SDs from its grid, or nearer (root mean square).
LARGEST_MISFIT = 3


def matched(
    task: GridTask, trials: pd.DataFrame, published: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    """For each round, the grid of its condition that is nearest its rewards, by least squares."""
    candidates = {}
    for condition, table in published.items():
        values = table.pivot(index="grid", columns=["x", "y"], values="value").sort_index(axis=1)
        if values.columns.tolist() != list(map(tuple, task.coordinates())):
            raise StudyError(f"The published {condition} grids are not the size of the task.")
        candidates[condition] = task.unscaled(values.to_numpy() - 0.5)

    nearest = []
    keys = ["participant", "round", "condition"]
    for (participant, number, condition), seen in trials.groupby(keys, sort=False):
        grids, tiles = candidates[condition], seen["x"] * task.height + seen["y"]
        misfit = np.sqrt(((grids[:, tiles] - seen["reward"].to_numpy()) ** 2).mean(axis=1))
        if misfit.min() > LARGEST_MISFIT * task.noise_sd + 0.5:  # rewards may have been rounded
            raise StudyError(
                f"Participant {participant}, round {number}: no published {condition} grid fits "
                f"the rewards (the nearest is off by {misfit.min():.1f}). Check the dataset's "
                "published_grids, reward_noise_sd and task."
            )
        nearest.append(grids[misfit.argmin()])
    return task.grid_table(trials.drop_duplicates(keys), np.array(nearest), stand_in=False)
