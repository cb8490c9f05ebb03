"""The extended model without its ridge, which no rival has, on the leaderboard's folds."""

from dataclasses import replace

from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.models.general.variants import Unridged
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setup: Setup, scheme: Scheme, within: list[str]) -> None:
    shipped = Estimator.of(setup, "without the ridge")
    estimator = replace(shipped, model=Unridged(**vars(shipped.model)))
    blocks = estimator.task.blocks(job.table("trials"), within=within)
    job.write(unridged=estimator.cross_validate(blocks, scheme, apart=True))
