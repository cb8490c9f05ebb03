"""What a lab's pages say of a grid, and its tables in the lab's own codes."""

import pandas as pd

from humansearch.settings.data import UserFile
from humansearch.tasks.grid.settings import Grid

# Each is formatted with the task's settings.
TITLE = "Search on a grid of {task.width} × {task.height} tiles"
ACTIVITY = "search a grid of {task.width} × {task.height} tiles"
# What a lab's table of the true games holds.
GAMES = "grids"
# The title and caption of each of plots.FIGURES.
CAPTIONS: dict[str, tuple[str, str]] = {}


def options(file: UserFile) -> str:
    """How our tables name the options, where the lab's file does otherwise."""
    if not file.origin:
        return ""
    return f"Your file counts tiles from {file.origin}. Every table here counts them from 0."


def stand_ins(task: Grid, trials: pd.DataFrame) -> str:
    """What agents met, where the true games were not given."""
    return (
        "Their grids were fresh draws from the Gaussian process, and not your own, so their "
        "rewards need not match your participants'. Give the true ones with --grids."
    )


def in_user_codes(table: pd.DataFrame, task: Grid, file: UserFile) -> pd.DataFrame:
    """A table of trials or tiles, such that the options which read the lab's file read it too."""
    origin = file.origin or 0
    return table.assign(x=table["x"] + origin, y=table["y"] + origin)
