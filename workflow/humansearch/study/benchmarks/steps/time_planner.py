"""Rule `time_planner`."""

import jax
import pandas as pd

from humansearch.data.seeds import generator
from humansearch.models.planning import tracking
from humansearch.models.planning.learners import Learners
from humansearch.study.benchmarks.planner_case import time_planner
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    jax.config.update("jax_enable_compilation_cache", False)  # to time a real compilation
    settings, trials = job.settings, job.table("trials")
    learners, rng = Learners.of(settings["planning"]), generator(settings["seed"], "benchmark")
    states = tracking.states_of(tracking.with_beliefs(trials, learners.prior_log_odds))
    rows = time_planner(learners.planner, states, settings["sample"], rng)
    job.write(timing=pd.DataFrame(rows).assign(data=trials.get("data", ["people"])[0]))


if __name__ == "__main__":
    run(main)
