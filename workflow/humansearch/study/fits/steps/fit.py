"""One model, fitted to all of each person's rounds."""

from pathlib import Path

from humansearch.inference.fit import Estimator
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.tasks.data import TaskData


def main(job: Job, setup: Setup) -> None:
    estimator = Estimator.of(setup, "/".join(Path(job.outputs["fits"]).parts[-3:]))
    job.write(fits=estimator.fit_table(TaskData.of(setup, job.given()).blocks))
