"""Copy or download one public file, and verify it."""

from pathlib import Path

from humansearch.runner.job import Job
from humansearch.study.datasets.location import Location
from humansearch.study.datasets.sources import Source


def main(job: Job, source: Source, location: Location) -> None:
    source.fetch(location, Path(job.outputs["raw"]))
