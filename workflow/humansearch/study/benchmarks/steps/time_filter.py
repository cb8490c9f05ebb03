"""Our particle filter against two plain ones, and against itself at larger sizes."""

import pandas as pd

from humansearch.models.particles.experiment import Experiment
from humansearch.settings.adaptation import Filter
from humansearch.settings.setups import FilterWorld
from humansearch.study.benchmarks.filter_case import FilterBench
from humansearch.study.benchmarks.timing import compile_afresh
from humansearch.study.job import Job


def main(job: Job, world: FilterWorld, model: Filter, repeats: int) -> None:
    bench, rows = FilterBench(Experiment.of(world), model, repeats), []
    for batched in (True, False):
        compile_afresh()
        rows.append(bench.against_numpy(batched))
    rows += map(bench.growth, ("particles", "agents"))
    job.write_simulated(timing=pd.DataFrame(rows))
