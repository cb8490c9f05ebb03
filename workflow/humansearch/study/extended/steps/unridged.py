"""The extended model without its ridge, which no rival has, on the leaderboard's folds."""

from dataclasses import replace

from humansearch.inference.fit import Estimator
from humansearch.inference.folds import Scheme
from humansearch.inference.predict import cross_validate
from humansearch.models.general.variants import Unridged
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setup: Setup, scheme: Scheme, split_by: list[str]) -> None:
    shipped = Estimator.of(setup, "without the ridge")
    estimator = replace(shipped, model=Unridged(**vars(shipped.model)))
    blocks = estimator.task.blocks(job.table("trials"), split_by=split_by)
    job.write(unridged=cross_validate(estimator, blocks, scheme, drop_held_out_round=True))
