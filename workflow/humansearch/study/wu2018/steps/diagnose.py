"""Candidate reasons for the claims that did not replicate."""

import pandas as pd

from humansearch.inference.fit import Estimator
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.wu2018 import diagnosis
from humansearch.study.wu2018.scalings import rescaled


def main(job: Job, setup: Setup, labels: dict[str, str], points: dict[str, float]) -> None:
    estimator, published = Estimator.of(setup), job.document("published")
    trials, fits = job.table("trials"), job.tables("fits")
    refits = {labels[scope]: fit for scope, fit in job.tables("refits").items()}
    for scaling in published["scalings"]:
        refits[scaling["label"]] = rescaled(fits["general"], scaling, points)
    readings: dict[str, dict[str, pd.DataFrame]] = {}
    for name, folds in job.tables("folds").items():
        scope, model = name.split()
        readings.setdefault(labels[scope], {})[model] = folds
    leaks = diagnosis.with_leaks(estimator, trials, fits, next(iter(readings.values())))
    job.write(
        reward_weight=diagnosis.reward_weights(refits, published["mean_reward_weight"]),
        published_weights=diagnosis.try_mean_weights(
            estimator, trials, fits["general"], **published["mean_weights"]
        ),
        held_out=diagnosis.held_out_winners({**readings, **leaks}, published["held_out_best"]),
        rank_tests=diagnosis.rank_test_sides(published["rank_tests"]),
    )
