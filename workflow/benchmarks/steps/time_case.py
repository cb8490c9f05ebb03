"""One fast path and its baseline on people's trials, each on one thread, in the same process."""

from collections.abc import Sequence

import pandas as pd

from benchmarks.cases import Bench
from benchmarks.timing import compile_afresh
from humansearch.inference.fit import Estimator
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.benchmark_settings import Benchmarks


def main(
    job: Job, case: str, setup: Setup, timed: Benchmarks, seed: int, split_by: Sequence[str] = ()
) -> None:
    compile_afresh()
    trials = job.table("trials")
    row = getattr(Bench(Estimator.of(setup), trials, split_by, timed, seed), case)()
    job.write(
        timing=pd.DataFrame([{"case": case} | row | {"data": trials.get("data", ["people"])[0]}])
    )
