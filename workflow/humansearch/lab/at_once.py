"""Fits made by the rules' own steps in this process. Its compiled code then serves the next call
too, as in a notebook."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from humansearch.lab.report.wiring import Lab
from humansearch.runner.job import Job
from humansearch.study.fits.steps import crossval, fit
from humansearch.study.scope import Scope


def fit_at_once(scope: Scope, names: Sequence[str], folder: Path) -> None:
    """The `folder` holds the tables that were read."""
    file = scope.entry.user_file
    inputs = {"trials": str(folder / "trials.csv")}
    if file.tiles:
        inputs["grids"] = str(folder / "features.csv")
    job = Job(inputs, {}, file.simulated, scope.entry.within)
    for path in (folder / name for name in names):
        own = replace(job, outputs=dict.fromkeys(["fits", "folds"], str(path)))
        if path.parent == folder / "fits":
            fit.main(own, scope.setup(path.stem))
        elif path.parent == folder / "crossval":
            crossval.main(own, scope.setup(path.stem), Lab(scope).folds, [], apart=False)  # type: ignore[arg-type]
