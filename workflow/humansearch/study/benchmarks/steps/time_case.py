"""One fast path and its baseline on people's trials, each on one thread, in the same process."""

import pandas as pd

from humansearch.inference.fit import Estimator
from humansearch.settings.benchmarks import Benchmarks
from humansearch.settings.setups import Setup
from humansearch.study.benchmarks.cases import Bench
from humansearch.study.benchmarks.timing import compile_afresh
from humansearch.study.job import Job


def main(
    job: Job, case: str, setup: Setup, within: list[str], timed: Benchmarks, seed: int
) -> None:
    compile_afresh()
    trials = job.table("trials")
    row = getattr(Bench(Estimator.of(setup), trials, within, timed, seed), case)()
    job.write(
        timing=pd.DataFrame([{"case": case} | row | {"data": trials.get("data", ["people"])[0]}])
    )
