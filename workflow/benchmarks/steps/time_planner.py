"""Our planner on every decision of a dataset, and a NumPy one on a sample of them."""

import pandas as pd

from benchmarks.planner_case import time_planner
from benchmarks.timing import compile_afresh
from humansearch.models.planning.learners import Learners
from humansearch.models.planning.tracking import states_of, with_beliefs
from humansearch.runner.job import Job
from humansearch.seeds import generator
from humansearch.settings.models import Planning


def main(job: Job, planning: Planning, sample: int, seed: int) -> None:
    compile_afresh()
    learners, trials = Learners.of(planning), job.table("trials")
    states = states_of(with_beliefs(trials, learners.prior_log_odds))
    rows = time_planner(learners.planner, states, sample, generator(seed, "benchmark"))
    job.write(timing=pd.DataFrame(rows).assign(data=trials.get("data", ["people"])[0]))
