"""What made each result. These records decide what reruns, and they lie in results/, so a copy of
that folder is judged as the original is. File times and .snakemake/ play no part."""

import csv
import io
import json
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from humansearch.io.files import write_changed
from humansearch.io.shipped import ROOT
from humansearch.runner.record import PENDING, RESULTS, inputs_digest, sha256_of

TABLE = Path("results/provenance.csv")
COLUMNS = [
    "output",
    "rule",
    "commit",
    "code",
    "settings",
    "libraries",
    "sha256",
    "inputs",
    "made_from",
]
EDITED = " (with uncommitted edits)"
Row = dict[str, Any]


@cache
def commit() -> str:
    """Of our checkout, and whether it has been edited. An installed package has only a version."""
    if not (ROOT / ".git").exists():
        return f"none (version {_version()})"
    command = ["git", "describe", "--always", "--abbrev=12", "--exclude=*", f"--dirty={EDITED}"]
    try:
        return subprocess.check_output(
            command, cwd=ROOT, text=True, stderr=subprocess.DEVNULL
        ).strip()
    except (OSError, subprocess.CalledProcessError):
        return f"unknown (version {_version()})"


def _version() -> str:
    try:
        return version("humansearch")
    except ModuleNotFoundError:  # a copy of the files, which was never installed
        return "unknown"


def pending() -> dict[Path, Row]:
    """What jobs have recorded since the tables were last written, the oldest first."""
    paths = sorted(PENDING.glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
    return {path: json.loads(path.read_bytes()) for path in paths}


def read_rows(path: Path) -> dict[str, Row]:
    """A table of records, by output."""
    if not path.is_file():
        return {}
    csv.field_size_limit(2**24)  # a report is made from many files
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return {row["output"]: row for row in csv.DictReader(file, restval="") if "output" in row}


def as_csv(rows: Iterable[Row], columns: Sequence[str]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def records() -> dict[str, Row]:
    """Each output's latest record."""
    rows = {name: dict.fromkeys(COLUMNS, "") | row for name, row in read_rows(TABLE).items()}
    return rows | {row["output"]: row for job in pending().values() for row in job["outputs"]}


def write_table() -> None:
    """Brings provenance.csv up to date. A deleted result keeps its row, since what was made from
    it stays valid."""
    rows = [row for name, row in sorted(records().items()) if name.startswith(RESULTS)]
    write_changed(as_csv(rows, COLUMNS), TABLE)


def behind(paths: Iterable[str]) -> dict[str, Row]:
    """The records of these results, and of all that they were made from."""
    known = records()
    found: dict[str, Row] = {}
    waiting = set(paths)
    while waiting:
        if (path := waiting.pop()) in known:
            found[path] = known[path]
            waiting |= set(known[path]["made_from"].split()) - set(found)
    return found


class Judge:
    """Compares jobs with the records as they stood when it was first asked."""

    def __init__(self) -> None:
        self._digests: dict[str, str] = {}

    def why_remade(
        self, inputs: Mapping[str, str], outputs: Iterable[str], basis: Mapping[str, str]
    ) -> str:
        """Why a job's results are not those that it would make today, or nothing."""
        of_inputs = inputs_digest(inputs, self._sha256)
        for path in (path for path in outputs if path.startswith(RESULTS)):
            if not (record := self._records.get(path)):
                return f"{path} has no record"
            if changed := [
                key for key in ("code", "settings", "libraries") if record[key] != basis[key]
            ]:
                return f"{path} was made with other {' and '.join(changed)}"
            if record["sha256"] != self._sha256(path):
                return f"{path} has been changed since it was made"
            if record["inputs"] != of_inputs:
                return f"{path} was made from other inputs"
        return ""

    @cached_property
    def _records(self) -> dict[str, Row]:
        return records()

    def _sha256(self, path: str) -> str:
        """A file that has been deleted counts as it was."""
        if path not in self._digests:
            was = self._records.get(path, {}).get("sha256", "")
            self._digests[path] = sha256_of(path) if Path(path).exists() else was
        return self._digests[path]
