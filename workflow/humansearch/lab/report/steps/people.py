"""Each person's intervals, and their trial-by-trial values, under the featured model."""

from humansearch.inference.fit import Estimator
from humansearch.inference.intervals import intervals
from humansearch.inference.regressors import regressors
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setup: Setup) -> None:
    estimator, trials, fits = (
        Estimator.of(setup, "intervals"),
        job.table("trials"),
        job.table("fits"),
    )
    blocks = estimator.task.blocks(trials, job.optional("grids"))
    if estimator.task.one_condition_each:  # the fits then name it, and `trials` holds no plans
        trials = trials[["participant", "round", "trial", *estimator.task.choice_columns, "reward"]]
    job.write(
        intervals=intervals(estimator, blocks, fits),
        regressors=regressors(estimator, trials, blocks, fits),
    )
