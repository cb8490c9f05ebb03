"""Our particle filter against two plain ones, and against itself at larger sizes."""

import pandas as pd

from benchmarks.filter_case import FilterBench
from benchmarks.timing import compile_afresh
from humansearch.runner.job import Job
from humansearch.study.adaptation.particles.experiment import Experiment
from humansearch.study.adaptation.settings import Filter, FilterWorld


def main(job: Job, world: FilterWorld, model: Filter, repeats: int) -> None:
    bench, rows = FilterBench(Experiment(world), model, repeats), []
    for batched in (True, False):
        compile_afresh()
        rows.append(bench.against_numpy(batched))
    rows += map(bench.growth, ("particles", "agents"))
    job.write_simulated(timing=pd.DataFrame(rows))
