"""Rule `time_filter`."""

import jax
import pandas as pd

from humansearch.data import SIMULATED
from humansearch.models.particles.experiment import Experiment
from humansearch.study.benchmarks.filter_case import FilterBench
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    jax.config.update("jax_enable_compilation_cache", False)  # to time a real compilation
    bench = FilterBench(Experiment.of(job.settings), job.settings["model"], job.settings["repeats"])
    rows = [*map(bench.against_numpy, (False, True)), *map(bench.growth, ("particles", "agents"))]
    job.write(timing=pd.DataFrame(rows).assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
