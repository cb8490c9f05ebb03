"""Simulated experiments with one number of rounds and of choices."""

from humansearch.settings.lab import Plan
from humansearch.settings.setups import Setup
from humansearch.study.job import Job
from humansearch.study.planning.design import Design


def main(job: Job, plan: Plan, setups: dict[str, Setup], labels: dict[str, str], seed: int) -> None:
    job.write_simulated(results=Design(plan, setups, seed).results(labels))
