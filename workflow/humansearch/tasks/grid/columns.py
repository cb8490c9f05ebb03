"""A grid's columns in a user's table: x, y and the reward."""

import numpy as np
import pandas as pd

from humansearch.errors import StudyError
from humansearch.io import user_rewards
from humansearch.io.cells import Cells
from humansearch.settings.data import UserFile
from humansearch.tasks.grid.settings import Grid


def optional(task: Grid) -> list[str]:
    """The further columns that are read, where a table has them."""
    return []


def is_option(task: Grid, file: UserFile, column: str, code: str | float) -> bool:
    """Whether a choice could have this value in one of its columns."""
    side = task.width if column == "x" else task.height
    return isinstance(code, float) and code - (file.origin or 0) in range(side)


def read(task: Grid, cells: Cells, revealed: pd.Series | None) -> pd.DataFrame:
    """The trial table's columns, for `cells` that all hold a choice."""
    tiles = tiles_of(task, cells, cells.file.origin or 0)
    _refuse_smaller_grid(task, cells, tiles)
    rewards = user_rewards.amounts(user_rewards.with_feedback(cells), task)
    return tiles.assign(reward=rewards, revealed=False if revealed is None else revealed)


def tiles_of(task: Grid, cells: Cells, origin: int) -> pd.DataFrame:
    """x and y, counted from 0."""
    sizes = {"x": task.width, "y": task.height}
    found = pd.DataFrame({name: cells.whole_numbers(name) for name in sizes})

    def fits(start: int, names: str = "xy") -> bool:
        pairs = zip(names, sizes.values(), strict=True)
        return all(found[name].between(start, start + size - 1).all() for name, size in pairs)

    hint = (
        "Correct the row, or --grid, which is width x height (task in a config). Name a code for "
        "a missed trial with --missing."
    )
    if fits(origin, "yx"):
        hint = "The grid's width and height look swapped: --grid is width x height."
    if fits(other := 0 if origin else 1):
        hint = (
            f"The file looks counted from {other}: set --origin {other} (file.origin in a config)."
        )
    for name, size in sizes.items():
        span = f"{name} must be from {origin} to {origin + size - 1}."
        cells.refuse(~found[name].between(origin, origin + size - 1), name, f"{span} {hint}")
    return found - origin


def _refuse_smaller_grid(task: Grid, cells: Cells, tiles: pd.DataFrame) -> None:
    """Many choices that fill most of the grid, and never pass a line, were made on another."""
    sides = np.array([task.width, task.height])
    lowest = tiles.min().to_numpy()
    reached = tiles.max().to_numpy() - lowest + 1
    filled = len(tiles.drop_duplicates()) >= 0.9 * reached.prod() and len(tiles) > 20 * sides.max()
    smaller = (reached < sides).any() and (2 * reached > sides).all()
    if filled and smaller and cells.file.origin is None:
        origin = f" --origin {lowest[0]}" if lowest[0] == lowest[1] > 0 else ""
        raise StudyError(
            f"In {cells.origin}, the choices fill only {reached[0]} × {reached[1]} tiles. If that "
            f"is the grid, use --grid {reached[0]}x{reached[1]}{origin}. If it is as you gave it, "
            "and counts from 0, confirm that with --origin 0."
        )
