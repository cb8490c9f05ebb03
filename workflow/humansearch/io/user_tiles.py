"""Moved to tasks/NAME/true_games.py."""

from typing import Any

from humansearch.tasks.settings import task_module


def read(sample: Any, trials: Any, frames: Any = None) -> Any:
    return task_module(sample.task, "true_games").read(
        sample.task, sample.user_file, trials, frames or {}
    )
