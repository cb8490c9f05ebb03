"""Each person's last round, of all those that were held out in turn."""

import pandas as pd

from humansearch.io.trials import fit_keys
from humansearch.runner.job import Job


def main(job: Job) -> None:
    job.write(folds=last_folds(job.table("folds"), job.within))


def last_folds(folds: pd.DataFrame, within: str) -> pd.DataFrame:
    return folds.drop_duplicates(fit_keys(within), keep="last")
