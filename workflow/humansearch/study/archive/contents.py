"""Which results an archive holds."""

from collections.abc import Collection, Mapping
from pathlib import Path

from humansearch.runner import provenance
from humansearch.runner.provenance import Row


def files_behind(report: str) -> dict[str, Row]:
    """The records of the report, of all that it was made from, and of whatever else those jobs
    wrote. Leftovers of other runs are not among them."""
    jobs = {_job(record) for record in provenance.behind([report]).values()}
    records = sorted(provenance.records().items())
    return {name: record for name, record in records if _job(record) in jobs}


def _job(record: Row) -> tuple[str, ...]:
    return tuple(record[key] for key in ("rule", "code", "settings", "inputs", "made_from"))


def with_trials(records: Mapping[str, Row], datasets: Collection[str]) -> list[str]:
    """The tables that hold single trials or tiles, and were made from these datasets' trials."""
    derived = {f"results/{name}/trials.csv" for name in datasets}
    while more := {
        name
        for name, record in records.items()
        if name not in derived and derived.intersection(record["made_from"].split())
    }:
        derived |= more
    return [name for name in records if name in derived and _is_by_trial(Path(name))]


def _is_by_trial(path: Path) -> bool:
    if path.suffix != ".csv" or not path.is_file():
        return False
    # What a figure drew has no headings that tell, and may be somebody's path.
    if path.is_relative_to("results/figures"):
        return True
    with path.open(encoding="utf-8") as file:
        headings = set(file.readline().strip().split(","))
    return bool(headings & {"trial", "x", "arm"})
