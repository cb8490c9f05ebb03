"""Fits made by the rules' own steps in this process. Its compiled code then serves the next call
too, as in a notebook."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from humansearch.data.own import Intake
from humansearch.pipeline.lab import READ, Lab
from humansearch.pipeline.scope import Scope
from humansearch.study.fits.steps import crossval, fit
from humansearch.study.job import Job
from humansearch.study.lab.steps import features, games, trials


def fit_at_once(scope: Scope, intake: Intake, names: Sequence[str], folder: Path) -> None:
    sample = scope.entry.sample
    paths = {name: str(folder / f"{name}.csv") for name in (*READ, "features", "games")}
    job = Job({"trials": paths["trials"]}, paths, sample.own_file.simulated, sample.within)
    trials.write(job, intake)
    if sample.own_file.games:
        games.main(job, sample, "")
    if sample.own_file.tiles:
        features.main(job, sample, "")
        job.inputs["grids"] = paths["features"]
    for path in (folder / name for name in names):
        own = replace(job, outputs=dict.fromkeys(["fits", "folds"], str(path)))
        if path.parent == folder / "fits":
            fit.main(own, scope.setup(path.stem))
        elif path.parent == folder / "crossval":
            crossval.main(own, scope.setup(path.stem), Lab(scope).folds, [], apart=False)  # type: ignore[arg-type]
