"""What we read and set on Snakemake's `workflow` object, which is not a public API.

tests/runner/test_internals.py tries each function on the installed Snakemake.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from snakemake.settings.types import DeploymentMethod


def user_config(workflow: Any) -> tuple[list[Path], dict[str, Any]]:
    """Returns the files that follow --configfile, and the values that follow --config."""
    given = workflow.config_settings
    return [Path(path) for path in given.configfiles], dict(given.config)


def total_cores(workflow: Any) -> int | None:
    """Returns what --cores allows. On a cluster there is no total."""
    return workflow.resource_settings.cores


def uses_conda(workflow: Any) -> bool:
    return DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method


def runs_here(workflow: Any) -> bool:
    return workflow.local_exec


def lift_rate_limit(workflow: Any) -> None:
    """It protects a cluster's scheduler. On one machine its timers take minutes of CPU."""
    workflow.scheduler.job_rate_limiter = None


def coming_steps(workflow: Any) -> list[str]:
    """Returns the modules of the jobs that this run will start."""
    return sorted({job.rule.params.get("module") for job in workflow.dag.needrun_jobs()} - {None})


def make_default(workflow: Any, rule: str) -> None:
    """A Snakefile that only includes another would otherwise run nothing, and exit with 0."""
    workflow.default_target = rule


def describe_rules(workflow: Any, summary: Callable[[str], str]) -> None:
    """A rule that runs a step takes the `summary` of the step's module as its docstring, for
    `snakemake --list`, unless it has a param `about`. It also gets its own name, for its
    records."""
    for rule in workflow.rules:
        if module := rule.params.get("module"):
            rule.set_params(rule=rule.name)
            rule.docstring = rule.params.get("about") or summary(module)
