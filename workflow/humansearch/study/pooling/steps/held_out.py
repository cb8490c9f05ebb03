"""Rule `pool_held_out`."""

from humansearch.inference.hierarchical.design import design_of
from humansearch.inference.hierarchical.pool import Pool
from humansearch.study.job import Job, run
from humansearch.study.pooling.held_out import cross_validate
from humansearch.tasks.grid import GridTask


def main(job: Job) -> None:
    settings, trials = job.settings, job.table("trials")
    design = design_of(trials, settings["regressors"], settings["references"])
    blocks = GridTask(**settings["task"]).blocks(trials, job.optional("grids"))
    pool = Pool.of(settings, blocks, design.matrix)
    job.write(folds=cross_validate(pool))


if __name__ == "__main__":
    run(main)
