"""The check of a public dataset's trial table."""

from collections.abc import Collection

import pandas as pd
import pandera.pandas as pa

from humansearch.errors import StudyError
from humansearch.io.trials import KEY
from humansearch.tasks.settings import TaskSettings, task_module

PROBLEMS_SHOWN = 5


def validate(
    trials: pd.DataFrame, task: TaskSettings, conditions: Collection[str], origin: str
) -> None:
    """Raises a StudyError that names `origin`, and the rows that do not suit the task."""
    columns = task_module(task, "schema").columns(task, sorted(conditions))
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
