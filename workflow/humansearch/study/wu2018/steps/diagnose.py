"""Rule `diagnose`."""

import pandas as pd

from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run
from humansearch.study.wu2018 import diagnosis
from humansearch.study.wu2018.scalings import rescaled


def main(job: Job) -> None:
    estimator, published = build_estimator(job.settings), job.document("published")
    trials, fits = job.table("trials"), job.tables("fits")
    labels = job.settings["labels"]
    refits = {labels[scope]: fit for scope, fit in job.tables("refits").items()}
    for scaling in published["scalings"]:
        refits[scaling["label"]] = rescaled(fits["general"], scaling, job.settings["points"])
    readings: dict[str, dict[str, pd.DataFrame]] = {}
    for name, folds in job.tables("folds").items():
        scope, model = name.split()
        readings.setdefault(labels[scope], {})[model] = folds
    leaks = diagnosis.with_leaks(estimator, trials, fits, job.tables("crossval"))
    job.write(
        weights=diagnosis.reward_weights(refits, published["mean_reward_weight"]),
        published_weights=diagnosis.try_mean_weights(
            estimator, trials, fits["general"], **published["mean_weights"]
        ),
        held_out=diagnosis.held_out_winners({**readings, **leaks}, published["held_out_best"]),
        rank_tests=diagnosis.rank_test_sides(published["rank_tests"]),
    )


if __name__ == "__main__":
    run(main)
