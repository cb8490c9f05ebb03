"""One fast path and its baseline on simulated participants."""

import pandas as pd

from benchmarks.cohort_cases import CohortBench
from benchmarks.timing import compile_afresh
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.study.config import Config


def main(job: Job, case: str, setup: Setup, world: World, config: Config) -> None:
    compile_afresh()
    row = getattr(
        CohortBench(job.table("trials"), job.table("truth"), setup, world, config), case
    )()
    job.write_simulated(timing=pd.DataFrame([{"case": case} | row]))
