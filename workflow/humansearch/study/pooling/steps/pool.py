"""One hierarchical model, by NUTS or by the approximation, as a file for ArviZ."""

from pathlib import Path

from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.posterior import fit
from humansearch.inference.hierarchical.sample import pool_of
from humansearch.io import SIMULATED
from humansearch.io.posteriors import write_posterior
from humansearch.runner.job import Job
from humansearch.settings.setups import PoolSetup, Sampling, Setup


def main(job: Job, setup: Setup, pooling: PoolSetup, sampling: Sampling) -> None:
    trials, grids = job.table("trials"), job.optional("grids")
    pool, design = pool_of(Estimator.of(setup), pooling, trials, grids, job.within)
    for warning in design.warnings:
        print(f"Warning: {warning}")
    posterior = fit(pool, design, sampling)
    posterior.attrs["data"] = SIMULATED if job.simulated else "people"
    write_posterior(posterior, Path(job.outputs["posterior"]))
    if not posterior.attrs["reliable"]:
        name = Path(job.outputs["posterior"]).stem
        print(f"Warning: The pooled fit “{name}” is unreliable. The report gives its diagnostics.")
