"""The task, the kernels, the acquisition functions and the choice rules."""

from humansearch.models.general.factory import general_model
from humansearch.runner.job import Job
from humansearch.seeds import generator
from humansearch.settings.search import Peak
from humansearch.settings.setups import Setup
from humansearch.study.strategies import illustrations
from humansearch.tasks.grid.task import GridTask


def main(job: Job, setup: Setup, peak: Peak, seed: int) -> None:
    model, scale = general_model(setup), min(setup.true_length_scales.values())
    job.write_simulated(
        lines=illustrations.line_samples(generator(seed, "line samples")),
        steps=illustrations.optimisation_steps(model.noise_variance, generator(seed, "steps")),
        maps=illustrations.method_maps(
            model, GridTask.of(setup), scale, dict(peak), generator(seed, "maps")
        ),
    )
