"""The thesis's statistics, recomputed from its own printed numbers."""

from pathlib import Path

from humansearch.runner.job import Job
from humansearch.study.published import comparison


def main(job: Job) -> None:
    job.write(published=comparison.table(comparison.read(Path(job.inputs["printed"]))))
