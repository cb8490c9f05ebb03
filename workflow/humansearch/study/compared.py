"""The models that are compared on a dataset."""

from collections.abc import Sequence

from humansearch.errors import StudyError
from humansearch.settings.models import BanditEntry
from humansearch.study.scope import Scope


def serving(scope: Scope, names: Sequence[str]) -> list[str]:
    """Those of the named models that can serve the dataset's design."""
    if scope.entry.task.is_two_coins:
        return list(names)
    return [name for name in names if not isinstance(scope.for_task.models[name], BanditEntry)]


def compared_models(scope: Scope) -> list[str]:
    """The names of those that a lab's report compares. The first is the one reported on."""
    names = serving(scope, scope.entry.models or scope.for_task.compared)
    usual = scope.for_task.for_any_design
    if not names and scope.entry.models:
        raise StudyError(f"{left_out(scope)[0]} Use any of: {', '.join(usual)}.")
    return names or usual


def left_out(scope: Scope) -> list[str]:
    """A sentence on the models that were asked for and cannot serve the design, if any."""
    asked = scope.entry.models or scope.for_task.compared
    if not (unfit := [name for name in asked if name not in serving(scope, asked)]):
        return []
    task = scope.entry.task
    return [
        f"Models left out: {', '.join(unfit)}. They need two arms that pay a loss or a win, and "
        f"this task has {task.n_options} arms{' that pay points' if task.pays_amounts else ''}."
    ]
