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
    """The tables that hold these datasets' single trials or tiles, or may."""
    read = ("trials", "grids", "games", "features")
    derived = {f"results/{name}/{table}.csv" for name in datasets for table in read}
    while more := _made_from(records, derived) - derived:
        derived |= more
    tables = {name for name in records if name in derived and _is_by_trial(Path(name))}
    # A figure's values have no headings that tell, and may be somebody's path.
    drawn = {name for name in _made_from(records, tables) if name.startswith("results/figures/")}
    return sorted(tables | {name for name in drawn if name.endswith(".csv")})


def _made_from(records: Mapping[str, Row], paths: set[str]) -> set[str]:
    return {name for name, row in records.items() if paths.intersection(row["made_from"].split())}


def _is_by_trial(path: Path) -> bool:
    if path.suffix != ".csv" or path.is_relative_to("results/figures"):
        return False
    with path.open(encoding="utf-8") as file:
        headings = set(file.readline().strip().split(","))
    return bool(headings & {"trial", "x", "arm"})
