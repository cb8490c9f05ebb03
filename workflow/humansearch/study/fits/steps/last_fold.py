"""Each person's last round, of all those that were held out in turn."""

from humansearch.io.trials import fit_keys
from humansearch.runner.job import Job


def main(job: Job) -> None:
    job.write(folds=job.table("folds").drop_duplicates(fit_keys(job.within), keep="last"))
