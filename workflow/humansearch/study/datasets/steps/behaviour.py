"""Rule `behaviour`."""

from humansearch.analysis.behaviour import describe_under
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    job.write(people=describe_under(job.settings, job.table("trials")))


if __name__ == "__main__":
    run(main)
