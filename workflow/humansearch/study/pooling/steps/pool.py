"""Rule `pool`."""

from pathlib import Path

from humansearch.data import SIMULATED
from humansearch.data.posteriors import write_posterior
from humansearch.inference.hierarchical.design import design_of
from humansearch.inference.hierarchical.pool import Pool
from humansearch.inference.hierarchical.posterior import fit
from humansearch.study.job import Job, run
from humansearch.tasks.grid import GridTask


def main(job: Job) -> None:
    settings, trials = job.settings, job.table("trials")
    design = design_of(trials, settings["regressors"], settings["references"])
    blocks = GridTask(**settings["task"]).blocks(trials, job.optional("grids"))
    pool = Pool.of(settings, blocks, design.matrix)
    posterior = fit(pool, design, settings)
    posterior.attrs["data"] = SIMULATED if job.simulated else "people"
    write_posterior(posterior, Path(job.outputs["posterior"]))
    if not posterior.attrs["reliable"]:
        print(f"Warning: {job.outputs['posterior']} is unreliable: {posterior.attrs}")


if __name__ == "__main__":
    run(main)
