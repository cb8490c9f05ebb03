"""Copy or download one public file, and verify it."""

from pathlib import Path

from humansearch.data.location import Location
from humansearch.data.sources import Source
from humansearch.settings.data import Contents
from humansearch.study.job import Job


def main(job: Job, source: Contents, location: Location) -> None:
    Source(**dict(source)).fetch(location, Path(job.outputs["raw"]))
