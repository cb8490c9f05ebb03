"""Fits made by the rules' own steps in this process. Its compiled code then serves the next call
too, as in a notebook."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from humansearch.runner.job import Job
from humansearch.study.fits.steps import crossval, fit
from humansearch.study.scope import Scope


def fit_at_once(scope: Scope, names: Sequence[str], folder: Path) -> None:
    """The `folder` holds the tables that were read."""
    scope = replace(scope, rerunnable=False)
    file = scope.entry.user_file
    inputs = {"trials": str(folder / "trials.csv")}
    if file.tiles:
        inputs["grids"] = str(folder / "features.csv")
    for name in names:
        path = folder / name
        outputs = {"fits": str(path), "folds": str(path)}
        job = Job(inputs, outputs, file.simulated, scope.entry.within)
        if name.startswith("fits/"):
            fit.main(job, scope.setup(path.stem))
        elif name.startswith("crossval/"):
            crossval.main(
                job, scope.setup(path.stem), scope.for_task.folds, [], scope.drops_held_out_round
            )
