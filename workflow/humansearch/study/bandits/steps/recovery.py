"""Rule `bandit_recovery`."""

from humansearch.data import SIMULATED
from humansearch.study.bandits.recovery import analyse_cohorts
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    job.write(cohorts=analyse_cohorts(job.settings).assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
