"""Copy or download one public file, and verify it."""

from pathlib import Path

from humansearch.runner.job import Job
from humansearch.study.datasets.location import Location
from humansearch.study.datasets.settings import Contents
from humansearch.study.datasets.sources import Source


def main(job: Job, source: Contents, location: Location) -> None:
    Source(**dict(source)).fetch(location, Path(job.outputs["raw"]))
