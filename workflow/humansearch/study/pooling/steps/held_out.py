"""Each round predicted from the others, pooled and unpooled."""

from humansearch.inference.fit import Estimator
from humansearch.inference.pool import pool_of
from humansearch.runner.job import Job
from humansearch.settings.pooling import PoolSetup
from humansearch.settings.setups import Setup
from humansearch.study.pooling.held_out import cross_validate
from humansearch.study.pooling.levels import refuse_levels
from humansearch.tasks.data import TaskData


def main(job: Job, setup: Setup, pooling: PoolSetup) -> None:
    refuse_levels(job.within)
    pool, _ = pool_of(Estimator.of(setup), TaskData.of(setup, job.given()), pooling)
    job.write(folds=cross_validate(pool))
