"""Each round predicted from the others, pooled and unpooled."""

from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.design import design_of
from humansearch.inference.hierarchical.pool import Pool
from humansearch.settings.setups import PoolSetup, Setup
from humansearch.study.job import Job
from humansearch.study.pooling.held_out import cross_validate


def main(job: Job, setup: Setup, pooling: PoolSetup) -> None:
    estimator, trials = Estimator.of(setup), job.table("trials")
    design = design_of(trials, pooling.regressors, pooling.references)
    blocks = estimator.task.blocks(trials, job.optional("grids"))
    job.write(folds=cross_validate(Pool.of(estimator, pooling, blocks, design.matrix)))
