"""Warnings and errors that arise inside Snakemake's own process, as its user should see them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.logging import logger

from humansearch.errors import StudyError


def warn(text: str) -> None:
    """Shows `text` and logs it. A lab's commands know it by its first word, and pass it on."""
    logger.warning(f"Warning: {text}")


def end_with(workflow: Any, shortfall: Callable[[], tuple[str | None, str | None]]) -> None:
    """Ends the run with the warning and the error that `shortfall` then returns, if any. A dry run
    gets only the warning. `onsuccess` would miss it, and a run with nothing to do."""
    if not workflow.is_main_process:  # but a job on a cluster's node
        return
    execute = workflow.execute

    def execute_and_tell(*arguments: Any, **keywords: Any) -> None:
        try:
            execute(*arguments, **keywords)
        finally:
            warning, error = shortfall()
            if warning:
                warn(warning)
        if error and not workflow.dryrun:
            raise WorkflowError(error)

    workflow.execute = execute_and_tell


def plainly(function: Callable) -> Callable:
    """Returns `function` with its StudyErrors turned into Snakemake's own kind of error, since
    Snakemake shows a traceback for any other."""

    @wraps(function)
    def wrapped(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except StudyError as error:
            raise WorkflowError(str(error)) from None

    return wrapped
