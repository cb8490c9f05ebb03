"""One model, with some of each person's rounds predicted from the others."""

from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.settings.setups import Setup
from humansearch.study.job import Job


def main(job: Job, setup: Setup, scheme: Scheme, within: list[str]) -> None:
    """Only rounds that share its values in the columns `within` train a round's fit."""
    estimator = Estimator.of(setup, job.outputs["folds"])
    blocks = estimator.task.blocks(job.table("trials"), job.optional("grids"), within)
    job.write(folds=estimator.cross_validate(blocks, scheme))
