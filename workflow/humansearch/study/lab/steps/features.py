"""Rule `own_features`."""

from humansearch.data import own_tiles
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    job.write(features=own_tiles.read(job.settings["dataset"], job.table("trials")))


if __name__ == "__main__":
    run(main)
