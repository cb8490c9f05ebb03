"""What is measured of choices on a grid, beyond what is on every task."""

import pandas as pd

STATISTICS = {
    "repeat": "Share of choices that return to a known tile",
    "step": "Step length, in tiles",
}


def with_measures(trials: pd.DataFrame, round_keys: list[str]) -> pd.DataFrame:
    """`trials`, which are in order within each round, with a column for each of STATISTICS. A step
    is a Manhattan distance."""
    moves = trials.groupby(round_keys)[["x", "y"]].diff()
    return trials.assign(
        step=moves.abs().sum(axis="columns", skipna=False),
        repeat=trials.duplicated([*round_keys, "x", "y"]).astype(float),
    )
