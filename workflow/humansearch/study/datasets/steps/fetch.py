"""Rule `fetch`."""

from pathlib import Path

from humansearch.data.location import Location
from humansearch.data.sources import Source
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    location = Location(**job.settings["location"])
    Source(**job.settings["source"]).fetch(location, Path(job.outputs["raw"]))


if __name__ == "__main__":
    run(main)
