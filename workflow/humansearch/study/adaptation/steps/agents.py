"""Particle-filter models play every condition."""

from humansearch.models.particles.experiment import Experiment
from humansearch.settings.adaptation import Filter
from humansearch.settings.setups import FilterWorld
from humansearch.study.adaptation.agents import simulate
from humansearch.study.job import Job


def main(job: Job, world: FilterWorld, models: dict[str, Filter]) -> None:
    job.write_simulated(**simulate(Experiment.of(world), models, "curves" in job.outputs))
