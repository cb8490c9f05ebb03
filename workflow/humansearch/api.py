"""The public Python names: DataFrames in, and DataFrames out."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io.shipped import ROOT, shipped
from humansearch.io.tables import read_table
from humansearch.lab.fitting import fit_files
from humansearch.lab.options import FitOptions, Table, as_list
from humansearch.lab.output import Output
from humansearch.lab.planning import PlanOptions, plan_study
from humansearch.lab.simulating import SimulateOptions, simulate_folder

__all__ = ["StudyError", "example_trials", "fit", "plan", "simulate_from"]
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
    sources: pd.DataFrame | list[Path] = trials
    if not isinstance(trials, pd.DataFrame):
        paths = as_list(trials)
        if not all(isinstance(each, str | Path) for each in paths):
            raise StudyError(
                "Give one DataFrame, or paths. Join several DataFrames with pandas.concat."
            )
        sources = [Path(shipped(str(path))) for path in paths]
    with _output(out) as output:
        return _tables(output, fit_files(sources, output, FitOptions(**options), here=not out))


def simulate_from(
    folder: str | Path, *, out: str | Path | None = None, **options: Any
) -> dict[str, pd.DataFrame]:
    """As `humansearch simulate`. It returns the agents' "trials", and the "checks" beside
    people."""
    with _output(out) as output:
        simulate_folder(Path(folder), output, SimulateOptions(**options))
        return _tables(output, ["trials.csv", "checks.csv"])


def plan(*, out: str | Path | None = None, **options: Any) -> pd.DataFrame:
    """As `humansearch plan`, whose --from is `pilot`. It returns the table of results."""
    with _output(out) as output:
        plan_study(output, PlanOptions(**options))
        return read_table(output.folder / "plan.csv")


@contextmanager
def _output(out: str | Path | None) -> Iterator[Output]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Output(Path(out or scratch))


def _tables(output: Output, names: Iterable[str]) -> dict[str, pd.DataFrame]:
    return {
        name.removesuffix(".csv"): read_table(output.folder / name)
        for name in names
        if name.endswith(".csv")
    }
