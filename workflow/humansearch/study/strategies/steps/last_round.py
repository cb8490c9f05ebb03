"""Rule `last_round`."""

import pandas as pd

from humansearch.analysis.search import blocks_of
from humansearch.inference.fit import leave_last_round_out
from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    estimators = {
        name: build_estimator(each, name) for name, each in job.settings["models"].items()
    }
    blocks = blocks_of(job.table("trials"), job.table("people"), job.settings["task"]["height"])
    folds = leave_last_round_out(blocks)
    tables = {name: estimator.predict(*folds) for name, estimator in estimators.items()}
    job.write(scores=pd.concat(tables, names=["model"]).reset_index("model"))


if __name__ == "__main__":
    run(main)
