"""The whole workflow's graph of jobs, whatever this run was asked to make.

Snakemake plans only the run's own targets, so this follows the rules' inputs as it does. It uses
Snakemake's internals: tests/study/test_dag.py holds the result to that of `snakemake --dag`.
"""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from snakemake.exceptions import InputFunctionException, WorkflowError
from snakemake.logging import logger
from snakemake.output_index import OutputIndex


@dataclass(frozen=True)
class Rule:
    name: str
    part: str  # the name of its .smk file
    step: str  # its module, or nothing if it only gathers files
    about: str


@dataclass(frozen=True, eq=False)
class PlannedJob:
    rule: Rule
    file: str  # its first output
    parents: list["PlannedJob"]
    by_default: bool  # whether the default target needs it


def rules_of(workflow: Any) -> list[Rule]:
    """Returns the rules that are defined so far, in order, without the templates."""
    return [_described(rule) for rule in workflow.rules if not rule.name.startswith("_")]


def planned_jobs(workflow: Any) -> list[PlannedJob]:
    """Returns the jobs of the default target, and then those of each other rule that can be a
    target under this config. Every job comes after its parents."""
    plan = _Plan(workflow)
    plan.job(workflow.get_rule(workflow.default_target))
    plan.by_default = False
    # Nobody asked for these, so their warnings and refusals are not for this run. Some refuse by
    # SystemExit.
    logger.disabled = True
    try:
        for rule in workflow.rules:
            if not rule.has_wildcards() and not rule.name.startswith("_"):
                with suppress(InputFunctionException, WorkflowError, SystemExit):
                    plan.job(rule)
    finally:
        logger.disabled = False
    return list(plan.jobs.values())


def _described(rule: Any) -> Rule:
    step = rule.params.get("module") or ""
    return Rule(rule.name, Path(rule.snakefile).stem, step, rule.docstring or "")


class _Plan:
    def __init__(self, workflow: Any) -> None:
        self.jobs: dict[tuple, PlannedJob] = {}
        self.by_default = True
        self._index = OutputIndex(workflow.rules)
        self._makers: dict[str, PlannedJob | None] = {}
        # What this run has worked out already, which saves most of the time.
        self._known = {str(file): job for job in workflow.dag.jobs for file in job.output}

    def job(self, rule: Any, file: str | None = None) -> PlannedJob:
        known = self._known.get(file or "")
        wildcards = known.wildcards_dict if known else rule.get_wildcards(file)
        key = (rule.name, *sorted(wildcards.items()))
        if key not in self.jobs:
            inputs = known.input if known else rule.expand_input(wildcards)[0]
            parents = [maker for path in inputs if (maker := self._maker(str(path)))]
            output = str(rule.output[0].apply_wildcards(wildcards)) if rule.output else ""
            self.jobs[key] = PlannedJob(_described(rule), output, parents, self.by_default)
        return self.jobs[key]

    def _maker(self, file: str) -> PlannedJob | None:
        if file not in self._makers:
            if file in self._known:
                rules = [self._known[file].rule]
            else:
                rules = sorted(self._index.match_producers(file), key=str)
            # Rules compare by `ruleorder`.
            self._makers[file] = self.job(max(rules), file) if rules else None
        return self._makers[file]
