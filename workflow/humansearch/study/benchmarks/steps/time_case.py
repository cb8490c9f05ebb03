"""Rule `time_case`."""

import jax
import pandas as pd

from humansearch.models.catalogue import build_estimator
from humansearch.study.benchmarks.cases import Bench
from humansearch.study.benchmarks.cohort_cases import CohortBench
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    jax.config.update("jax_enable_compilation_cache", False)  # to time a real compilation
    case = job.settings["case"]
    bench: Bench | CohortBench
    if "truth" in job.inputs:
        bench = CohortBench(job.table("trials"), job.table("truth"), job.settings)
    else:
        bench = Bench(build_estimator(job.settings), job.table("trials"), job.settings)
    data = job.table("trials").get("data", ["people"])[0]
    job.write(timing=pd.DataFrame([{"case": case} | getattr(bench, case)() | {"data": data}]))


if __name__ == "__main__":
    run(main)
