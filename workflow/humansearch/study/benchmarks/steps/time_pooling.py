"""Rule `time_pooling`."""

import jax
import pandas as pd

from humansearch.study.benchmarks.pooled_case import hierarchical
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    jax.config.update("jax_enable_compilation_cache", False)  # to time a real compilation
    trials = job.table("trials")
    row = {"case": "hierarchical"} | hierarchical(trials, job.settings)
    job.write(timing=pd.DataFrame([row | {"data": trials.get("data", ["people"])[0]}]))


if __name__ == "__main__":
    run(main)
