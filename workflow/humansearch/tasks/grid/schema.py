"""The columns of a public dataset's trials on a grid."""

import numpy as np
import pandas as pd

from humansearch.io.trials import first_of
from humansearch.tasks.grid.settings import Grid


def check(task: Grid, trials: pd.DataFrame, conditions: list[str]) -> None:
    """Raises a ValueError that names a trial which does not suit the task. JAX clamps a bad index
    without a word, so every tile is checked."""
    for axis, size in (("x", task.width), ("y", task.height)):
        if row := first_of(trials, ~trials[axis].isin(range(size)), axis):
            raise ValueError(f"{row}; expected 0 to {size - 1}")
    if row := first_of(trials, ~trials["reward"].between(-np.inf, np.inf, "neither"), "reward"):
        raise ValueError(f"{row}; expected a finite number")
    if row := first_of(trials, ~trials["condition"].isin(conditions), "condition"):
        raise ValueError(f"{row}; expected one of {', '.join(conditions)}")
