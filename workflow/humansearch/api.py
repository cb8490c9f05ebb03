"""The public Python names: DataFrames in, and DataFrames out."""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from humansearch.data.shipped import ROOT
from humansearch.data.tables import read_table, write_bytes
from humansearch.errors import StudyError
from humansearch.front.fitting import FitOptions, fit_file
from humansearch.front.output import Output
from humansearch.front.planning import PlanOptions, plan_study

__all__ = ["StudyError", "example_trials", "fit", "plan"]
EXAMPLES = ROOT / "resources/example"


def example_trials(bandit: bool = False) -> pd.DataFrame:
    """Simulated participants on an 8 × 8 grid, or on a two-armed bandit."""
    return read_table(EXAMPLES / ("bandit.csv" if bandit else "trials.csv"))


def fit(
    trials: pd.DataFrame | str | Path, *, out: str | Path | None = None, **options: Any
) -> dict[str, pd.DataFrame]:
    """As `humansearch fit`. It returns each table by its name, such as "fits/general".

    Only with `out` are the files and the report kept.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(out or scratch)
        if options.get("tiles") is not None:
            options["tiles"] = _as_file(options["tiles"], folder, "tiles")
        names = fit_file(
            _as_file(trials, folder, "trials"), folder, FitOptions(**options), kept=bool(out)
        )
        return {n.removesuffix(".csv"): read_table(folder / n) for n in names if n.endswith(".csv")}


def plan(*, out: str | Path | None = None, **options: Any) -> pd.DataFrame:
    """As `humansearch plan`. It returns the table of results."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(out or scratch)
        plan_study(folder, PlanOptions(**options))
        return read_table(folder / "plan.csv")


def _as_file(table: pd.DataFrame | str | Path, folder: Path, name: str) -> Path:
    if not isinstance(table, pd.DataFrame):
        return Path(table)
    output = Output(folder)
    output.claim([])
    path, content = output.work / f"{name}.csv", table.to_csv(index=any(table.index.names)).encode()
    # Left alone, an unchanged table reruns nothing.
    if not path.is_file() or path.read_bytes() != content:
        write_bytes(content, path)
    return path
