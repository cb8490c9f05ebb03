"""The columns of a public dataset's trials on a grid."""

import numpy as np
import pandera.pandas as pa

from humansearch.tasks.grid.settings import Grid


def columns(task: Grid, conditions: list[str]) -> dict[str, pa.Column]:
    """JAX clamps a bad index without a word, so every tile is checked."""
    return {
        "x": pa.Column(int, pa.Check.between(0, task.width - 1, error=f"0 to {task.width - 1}")),
        "y": pa.Column(int, pa.Check.between(0, task.height - 1, error=f"0 to {task.height - 1}")),
        "reward": pa.Column(float, pa.Check(np.isfinite, error="a finite number")),
        "revealed": pa.Column(bool),
        "condition": pa.Column(str, pa.Check.isin(conditions, error=f"one of {conditions}")),
    }
