"""Some of the people's agents again, fitted with the thesis's own optimiser."""

from humansearch.inference.fit import Estimator
from humansearch.inference.recover import evenly_spaced
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.strategies.included import of_people


def main(job: Job, setup: Setup, people: int) -> None:
    estimator = Estimator.of(setup, job.outputs["evolved"])
    blocks = estimator.task.blocks(of_people(job.table("choices"), job.table("fits")))
    job.write_simulated(evolved=estimator.fit_table(evenly_spaced(blocks, people)))
