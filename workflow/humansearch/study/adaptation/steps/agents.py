"""Particle-filter models play every condition."""

from humansearch.runner.job import Job
from humansearch.study.adaptation.agents import simulate
from humansearch.study.adaptation.particles.experiment import Experiment
from humansearch.study.adaptation.settings import Filter, FilterWorld


def main(job: Job, world: FilterWorld, models: dict[str, Filter]) -> None:
    job.write_simulated(**simulate(Experiment(world), models, "curves" in job.outputs))
