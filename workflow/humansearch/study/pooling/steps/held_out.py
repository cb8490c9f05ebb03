"""Each round predicted from the others, pooled and unpooled."""

from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.sample import pool_of
from humansearch.runner.job import Job
from humansearch.settings.setups import PoolSetup, Setup
from humansearch.study.pooling.held_out import cross_validate


def main(job: Job, setup: Setup, pooling: PoolSetup) -> None:
    if job.within:
        raise StudyError(
            f"Pooled fits are not cross-validated with the factor {job.within}. Leave it out."
        )
    pool, _ = pool_of(Estimator.of(setup), pooling, job.table("trials"), job.optional("grids"))
    job.write(folds=cross_validate(pool))
