"""Every model, scored on each person's last round after a fit to the others."""

import pandas as pd

from humansearch.inference.fit import estimators_of
from humansearch.inference.predict import cross_validate
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setups: dict[str, Setup]) -> None:
    trials = job.table("trials").merge(job.table("people")["participant"])
    tables = {
        name: cross_validate(each, each.task.blocks(trials), "last")
        for name, each in estimators_of(setups).items()
    }
    job.write(last_round=pd.concat(tables, names=["model"]).reset_index("model"))
