"""Each person's last round, of all those that were held out in turn."""

from humansearch.runner.job import Job


def main(job: Job) -> None:
    job.write(folds=job.table("folds").drop_duplicates("participant", keep="last"))
