"""What every task's settings hold. Nothing here imports JAX, so a config is checked at once."""

from importlib import import_module
from typing import Any, ClassVar

from humansearch.settings.section import Section


class TaskSettings(Section):
    # The name of its package under tasks/.
    kind: ClassVar[str]


def task_module(task: Any, name: str) -> Any:
    """The module `name` of the package of a task, or of its settings.

    It is imported on use, so that a fit imports no plots. Write `name` as a literal:
    runner/fingerprint.py reads it, to rerun the caller when that module is edited.
    """
    return import_module(f"humansearch.tasks.{task.kind}.{name}")
