"""Fits that nobody keeps, made by the rules' own steps in this process. Its compiled code then
serves the next call too, as in a notebook."""

from collections.abc import Sequence
from pathlib import Path

from humansearch.pipeline.scope import Scope
from humansearch.study.fits.steps import fit
from humansearch.study.job import Job
from humansearch.study.lab.steps import features, trials


def fit_at_once(scope: Scope, models: Sequence[str], folder: Path) -> None:
    sample = scope.entry.sample
    paths = {
        name: str(folder / f"{name}.csv")
        for name in ("trials", "exclusions", "missed", "warnings", "features")
    }
    reading, observed = (
        Job(paths | {"raw": sample.own_file.path}, paths, sample.own_file.simulated),
        {"trials": paths["trials"]},
    )
    trials.main(reading, sample, "", scope.config.strategies.fewest_tiles)
    if sample.own_file.tiles:
        features.main(reading, sample, "")
        observed["grids"] = paths["features"]
    for model in models:
        fit.main(
            Job(observed, {"fits": str(folder / f"fits/{model}.csv")}, reading.simulated),
            scope.setup(model),
        )
