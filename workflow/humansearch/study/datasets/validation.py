"""The check of a public grid dataset's trial table."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import pandera.pandas as pa

from humansearch.errors import StudyError
from humansearch.io.trials import KEY

PROBLEMS_SHOWN = 5


def validate(
    trials: pd.DataFrame, width: int, height: int, conditions: Collection[str], origin: str
) -> None:
    """JAX clamps a bad index without a word, so every tile is checked here."""
    columns = {
        "x": pa.Column(int, pa.Check.between(0, width - 1, error=f"0 to {width - 1}")),
        "y": pa.Column(int, pa.Check.between(0, height - 1, error=f"0 to {height - 1}")),
        "reward": pa.Column(float, pa.Check(np.isfinite, error="a finite number")),
        "revealed": pa.Column(bool),
        "condition": pa.Column(
            str, pa.Check.isin(list(conditions), error=f"one of {sorted(conditions)}")
        ),
    }
    check_columns(trials, columns, origin)


def check_columns(trials: pd.DataFrame, columns: dict[str, pa.Column], origin: str) -> None:
    """These columns, and the key that every trial table has."""
    key = {"participant": pa.Column(str), "round": pa.Column(int), "trial": pa.Column(int)}
    schema = pa.DataFrameSchema(
        key | columns,
        checks=pa.Check(
            lambda table: ~table.duplicated(KEY), error="one row for each round and trial"
        ),
    )
    try:
        schema.validate(trials, lazy=True)
    except pa.errors.SchemaErrors as errors:
        cases = errors.failure_cases.drop_duplicates(["check", "index"])
        lines = [_describe(trials, case) for case in cases.head(PROBLEMS_SHOWN).to_dict("records")]
        raise StudyError(
            f"{origin} does not fit its dataset's task and conditions. Correct the file or the "
            f"config. Faults found: {len(cases)}.\n" + "\n".join(lines)
        ) from None


def _describe(trials: pd.DataFrame, case: dict) -> str:
    place = ""
    if pd.notna(case["index"]):
        place = ", ".join(f"{name} {trials.at[case['index'], name]}" for name in KEY) + ": "
    return f"  {place}{case['column']} is {case['failure_case']}; expected {case['check']}"
