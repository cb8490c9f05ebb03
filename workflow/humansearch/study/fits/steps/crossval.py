"""One model, with some of each person's rounds predicted from the others."""

from pathlib import Path

from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setup: Setup, scheme: Scheme, within: list[str], apart: bool) -> None:
    """Only rounds that share its values in the columns `within` train a round's fit."""
    estimator = Estimator.of(setup, "/".join(Path(job.outputs["folds"]).parts[-3:]))
    blocks = estimator.task.blocks(job.table("trials"), job.optional("grids"), within)
    job.write(folds=estimator.cross_validate(blocks, scheme, apart))
