"""The raw files of Schulz et al. (2019): their trials, and the reward grids that they drew from."""

import json
from pathlib import Path

import pandas as pd

from humansearch.errors import StudyError
from humansearch.study.datasets.public_csv import read_columns

NUMBERS = ["round", "trial", "x", "y", "z"]
NOBODY = pd.DataFrame({"participant": [], "reason": []}, dtype=str)


def read(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trials. Exact ages are left behind: with so few children, they could identify one."""
    cells = read_columns(path, ["id", "cond", "agegroup", *NUMBERS])
    numbers = cells[NUMBERS].apply(pd.to_numeric, errors="coerce")
    damaged = (numbers % 1 != 0).stack()
    if damaged.any():
        row, column = damaged.idxmax()
        raise StudyError(
            f"{path}, row {row}: the record is cut off or damaged "
            f"(its {column} reads {cells.at[row, column]!r}, not a whole number)."
        )
    trials = numbers[NUMBERS[:-1]].astype(int)
    trials.insert(0, "participant", cells["id"])
    return trials.assign(
        reward=numbers["z"].astype(float),
        revealed=trials["trial"] == 0,
        condition=cells["cond"].str.lower(),
        agegroup=cells["agegroup"],
    ).reset_index(drop=True), NOBODY


def read_grids(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each grid's `value` at each tile, from 0 to 1."""
    try:
        rows = [
            (int(grid), int(tile["x1"]), int(tile["x2"]), float(tile["y"]))
            for grid, tiles in json.loads(path.read_bytes()).items()
            for tile in tiles.values()
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise StudyError(f"{path} is cut off, or is not a JSON file of grids ({error}).") from None
    return pd.DataFrame(rows, columns=["grid", "x", "y", "value"]), NOBODY
