"""The public Python names: DataFrames in, and DataFrames out."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from humansearch.data.files import write_changed
from humansearch.data.shipped import ROOT, shipped
from humansearch.data.tables import read_table
from humansearch.errors import StudyError
from humansearch.front.fitting import fit_files
from humansearch.front.options import FitOptions
from humansearch.front.output import Output
from humansearch.front.planning import PlanOptions, plan_study
from humansearch.front.simulating import SimulateOptions, simulate_folder

__all__ = ["StudyError", "example_trials", "fit", "plan", "simulate_from"]
Table: TypeAlias = pd.DataFrame | str | Path
EXAMPLES = ROOT / "resources/example"


def example_trials(bandit: bool = False) -> pd.DataFrame:
    """Simulated participants on an 8 × 8 grid, or on a two-armed bandit."""
    return read_table(EXAMPLES / ("bandit.csv" if bandit else "trials.csv"))


def fit(
    trials: Table | Sequence[str | Path], *, out: str | Path | None = None, **options: Any
) -> dict[str, pd.DataFrame]:
    """As `humansearch fit`. It returns each table by its name, such as "fits/general".

    Only with `out` are the files and the report kept.
    """
    with _output(out, [trials, *options.values()]) as output:
        paths = trials if isinstance(trials, list | tuple) else [_as_file(trials, output, "trials")]
        chosen = _options(FitOptions, options, output)
        names = fit_files(
            [Path(shipped(str(path))) for path in paths], output, chosen, here=not out
        )
        return _tables(output, names)


def simulate_from(
    folder: str | Path, *, out: str | Path | None = None, **options: Any
) -> dict[str, pd.DataFrame]:
    """As `humansearch simulate`. It returns the agents' "trials", and the "checks" beside
    people."""
    with _output(out, options.values()) as output:
        simulate_folder(Path(folder), output, _options(SimulateOptions, options, output))
        return _tables(output, ["trials.csv", "checks.csv"])


def plan(*, out: str | Path | None = None, **options: Any) -> pd.DataFrame:
    """As `humansearch plan`, whose --from is `pilot`. It returns the table of results."""
    with _output(out, []) as output:
        plan_study(output, _options(PlanOptions, options, output))
        return read_table(output.folder / "plan.csv")


@contextmanager
def _output(out: str | Path | None, arguments: Iterable[Any]) -> Iterator[Output]:
    """A DataFrame is handed on as a file there, so the folder must be ours before that."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Output(Path(out or scratch))
        with (
            output.held()
            if any(isinstance(each, pd.DataFrame) for each in arguments)
            else nullcontext()
        ):
            yield output


def _options(kind: Any, options: dict[str, Any], output: Output) -> Any:
    tables = {
        key: _as_file(own, output, key)
        for key, own in options.items()
        if isinstance(own, pd.DataFrame)
    }
    return kind(**options | tables)


def _as_file(table: Any, output: Output, name: str) -> Path:
    if not isinstance(table, pd.DataFrame):
        return Path(table)
    write_changed(table.to_csv(index=any(table.index.names)).encode(), output.work / f"{name}.csv")
    return output.work / f"{name}.csv"


def _tables(output: Output, names: Iterable[str]) -> dict[str, pd.DataFrame]:
    return {
        name.removesuffix(".csv"): read_table(output.folder / name)
        for name in names
        if name.endswith(".csv")
    }
