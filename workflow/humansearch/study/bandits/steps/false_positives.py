"""How often the paper's analysis finds structure learning, in each kind of agent."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.runner.job import Job


def main(job: Job, labels: dict[str, str]) -> None:
    cohorts = pd.concat(table.assign(label=labels[n]) for n, table in job.tables("kinds").items())
    rows = []
    for label, of_kind in cohorts.groupby("label", sort=False):
        for test, flags in of_kind[["by_prediction_rate", "by_task_learning"]].items():
            found = statistics.count(flags)
            tally = f"{flags.sum()} of {found.n}"
            rows.append((label, test, tally, found.value, found.low, found.high))
    summary = pd.DataFrame(rows, columns=["agents", "test", "cohorts", "share", "low", "high"])
    job.write_simulated(cohorts=cohorts, recovery=summary)
