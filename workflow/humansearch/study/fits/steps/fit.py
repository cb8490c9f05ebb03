"""One model, fitted to all of each person's rounds."""

from humansearch.inference.fit import Estimator
from humansearch.settings.setups import Setup
from humansearch.study.job import Job


def main(job: Job, setup: Setup) -> None:
    estimator = Estimator.of(setup, job.outputs["fits"])
    job.write(fits=estimator.fit_people(job.table("trials"), job.optional("grids")))
