"""How often the paper's analysis finds structure learning, in each kind of agent."""

import pandas as pd

from humansearch.runner.job import Job
from humansearch.study.bandits.recovery import summary


def main(job: Job, labels: dict[str, str]) -> None:
    cohorts = pd.concat(table.assign(label=labels[n]) for n, table in job.tables("kinds").items())
    job.write_simulated(cohorts=cohorts, recovery=summary(cohorts))
