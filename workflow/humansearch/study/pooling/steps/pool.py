"""One hierarchical model, by NUTS or by the approximation, as a file for ArviZ."""

from pathlib import Path

from humansearch.data import SIMULATED
from humansearch.data.posteriors import write_posterior
from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.design import design_of
from humansearch.inference.hierarchical.pool import Pool
from humansearch.inference.hierarchical.posterior import fit
from humansearch.settings.setups import PoolSetup, Sampling, Setup
from humansearch.study.job import Job


def main(job: Job, setup: Setup, pooling: PoolSetup, sampling: Sampling) -> None:
    estimator, trials = Estimator.of(setup), job.table("trials")
    design = design_of(trials, pooling.regressors, pooling.references)
    pool = Pool.of(
        estimator, pooling, estimator.task.blocks(trials, job.optional("grids")), design.matrix
    )
    posterior = fit(pool, design, sampling)
    posterior.attrs["data"] = SIMULATED if job.simulated else "people"
    write_posterior(posterior, Path(job.outputs["posterior"]))
    if not posterior.attrs["reliable"]:
        print(f"Warning: {job.outputs['posterior']} is unreliable: {posterior.attrs}")
