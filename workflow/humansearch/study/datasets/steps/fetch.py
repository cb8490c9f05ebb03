"""Copy or download one public file, and verify it."""

import tempfile
from contextlib import suppress
from pathlib import Path

from humansearch.errors import StudyError
from humansearch.io.files import write_bytes
from humansearch.runner.job import Job
from humansearch.study.datasets.location import DownloadError, Location
from humansearch.study.datasets.sources import Source


def main(job: Job, source: Source, location: Location, advice: str) -> None:
    fetch(source, location, Path(job.outputs["raw"]), advice)


def fetch(source: Source, location: Location, destination: Path, advice: str) -> None:
    """Keeps a sound copy that is at `destination` already. Nothing else reaches it until it has
    been verified. `advice` ends the message of a failure."""
    if destination.is_file():
        with suppress(StudyError):
            source.read(destination)
            return
    with tempfile.TemporaryDirectory() as folder:
        if location.mirrored.is_file():
            path, origin = location.mirrored, str(location.mirrored)
        else:
            path, origin = Path(folder) / destination.name, location.address
            try:
                path.write_bytes(location.download())
            except DownloadError as error:
                raise StudyError(
                    f"{location.mirrored} is not there, and the download failed: "
                    f"{error.cause}. {advice}"
                ) from None
        try:
            source.read(path)
        except StudyError as error:
            problem = str(error).replace(str(path), origin)
            raise StudyError(f"{problem} It was not used. {advice}") from None
        write_bytes(path.read_bytes(), destination)
