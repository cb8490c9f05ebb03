"""One table of a dataset, joined from its chunks."""

from pathlib import Path

import pandas as pd

from humansearch.io.files import write_bytes
from humansearch.io.tables import as_csv, read_as_text
from humansearch.runner.job import Job


def main(job: Job) -> None:
    """A chunk at a time, since a table of text takes many times the room of its file."""
    firsts = {path: read_as_text(path, rows=1) for path in job.paths("chunks").values()}
    paths = [path for path, first in firsts.items() if len(first)] or [*firsts][:1]
    header = pd.concat(firsts[path] for path in paths)[:0]
    bodies = (as_csv(read_as_text(path).reindex(columns=header.columns)) for path in paths)
    rows = b"".join(body.partition(b"\n")[2] for body in bodies)
    write_bytes(as_csv(header) + rows, Path(job.outputs["whole"]))
