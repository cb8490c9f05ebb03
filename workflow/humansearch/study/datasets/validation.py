"""The check of a public dataset's trial table."""

from collections.abc import Collection

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io.trials import KEY, first_of
from humansearch.tasks.settings import TaskSettings, task_module


def validate(
    trials: pd.DataFrame, task: TaskSettings, conditions: Collection[str], origin: str
) -> None:
    """Raises a StudyError that names `origin`, and the first row that does not suit the task."""
    try:
        if row := first_of(trials, trials.duplicated(KEY)):
            raise ValueError(f"{row} again; expected one row for each round and trial")
        task_module(task, "schema").check(task, trials, sorted(conditions))
    except ValueError as fault:
        raise StudyError(
            f"{origin} does not fit its dataset's task and conditions. Correct the file or the "
            f"config. The first fault is at {fault}."
        ) from None
