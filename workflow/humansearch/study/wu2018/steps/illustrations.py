"""Simulated reward grids, and a GP's predictions on a line."""

from humansearch.runner.job import Job
from humansearch.seeds import generator
from humansearch.settings.setups import World
from humansearch.study.wu2018.illustrations import example_grids, gp_curves
from humansearch.tasks.grid.task import GridTask


def main(job: Job, world: World, noise_variance: float) -> None:
    job.write(
        grids=example_grids(
            GridTask.of(world), world.true_length_scales, generator(world.seed, "example grids")
        ),
        curves=gp_curves(noise_variance, generator(world.seed, "gp curves")),
    )
