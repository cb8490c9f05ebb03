"""One fast path and its baseline on simulated participants."""

import pandas as pd

from humansearch.settings.config import Config
from humansearch.settings.setups import Setup, World
from humansearch.study.benchmarks.cohort_cases import CohortBench
from humansearch.study.benchmarks.timing import compile_afresh
from humansearch.study.job import Job


def main(job: Job, case: str, setup: Setup, world: World, config: Config) -> None:
    compile_afresh()
    row = getattr(
        CohortBench(job.table("trials"), job.table("truth"), setup, world, config), case
    )()
    job.write_simulated(timing=pd.DataFrame([{"case": case} | row]))
