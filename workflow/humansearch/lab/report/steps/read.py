"""Tables from a user's files, which were read before the run so that a fault stops it at once."""

from pathlib import Path

from humansearch.io import accounts
from humansearch.io.files import write_bytes
from humansearch.io.tables import read_table
from humansearch.runner.job import Job


def main(job: Job, folder: Path, digests: list[str]) -> None:
    """The `digests` only rerun the rule."""
    for name, path in job.outputs.items():
        write_bytes((folder / f"{name}.csv").read_bytes(), Path(path))
    if "rows" in job.outputs:
        rows, *told = (read_table(folder / f"{n}.csv") for n in ("rows", "warnings", "exclusions"))
        print(accounts.in_words(rows))
        for warning in accounts.notices(*told):
            print(f"Warning: {warning}")
