"""Has Snakemake ask our records whether a step's job must rerun, in place of its own metadata and
of file times. It has no public way to do that, so this replaces some of its methods.

tests/runner/test_provenance.py tries them on the installed Snakemake.
"""

import json
from collections.abc import Callable
from typing import Any

from snakemake.jobs import Job
from snakemake.persistence import PersistenceBase
from snakemake.settings.types import RerunTrigger
from snakemake.workflow import Workflow

from humansearch.runner.provenance import Judge


def follow_records() -> None:
    """Other rules, such as those that a user adds, are judged as usual."""
    # A cluster's profile often turns this trigger off, and the records would go with it.
    usual_triggers = Workflow.rerun_triggers.fget
    Workflow.rerun_triggers = property(lambda self: {*usual_triggers(self), RerunTrigger.PARAMS})
    judge = Judge()

    def why_remade(job: Job) -> str:
        named = json.loads(job.params.files)
        return judge.why_remade(named["inputs"], named["outputs"].values(), named["basis"])

    _answer("params_changed", why_remade)
    _answer("has_metadata", lambda job: True)
    _answer("has_outdated_metadata", lambda job: False)
    for name in ("_code_changed", "_input_changed", "_software_stack_changed"):
        _answer(name, lambda job: False)
    usual_time = Job.output_mintime.fget

    async def output_mintime(job: Job) -> float | None:
        # No input is newer than an output that has no time.
        return None if _is_step(job) else await usual_time(job)

    Job.output_mintime = property(output_mintime)


def _is_step(job: Job) -> bool:
    return job.rule.params.get("files") is not None


def _answer(method: str, answer: Callable[[Job], object]) -> None:
    usual = getattr(PersistenceBase, method)

    def replaced(self: Any, job: Job, *arguments: Any, **keywords: Any) -> object:
        return answer(job) if _is_step(job) else usual(self, job, *arguments, **keywords)

    setattr(PersistenceBase, method, replaced)
