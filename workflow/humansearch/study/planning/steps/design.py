"""Rule `plan_design`."""

from humansearch.data import SIMULATED
from humansearch.study.job import Job, run
from humansearch.study.planning.design import Design


def main(job: Job) -> None:
    job.write(results=Design(job.settings).results().assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
