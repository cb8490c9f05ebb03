"""Rule `bandit_false_positives`."""

import pandas as pd

from humansearch.data import SIMULATED
from humansearch.study.bandits.recovery import summary
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    labels = job.settings["labels"]
    cohorts = pd.concat(table.assign(label=labels[n]) for n, table in job.tables("kinds").items())
    job.write(cohorts=cohorts, summary=summary(cohorts).assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
