"""Simulated participants of the thesis's four types, and their grids."""

import pandas as pd

from humansearch.models.general.factory import general_model
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.study.strategies.cohort import simulate_cohort
from humansearch.study.strategies.settings import Cohort


def main(job: Job, setup: Setup, world: World, cohort: Cohort, most: int | None) -> None:
    job.write(**simulate_cohort(general_model(setup), world, cohort, most))
    job.write(exclusions=pd.DataFrame(columns=["participant", "reason"]))
