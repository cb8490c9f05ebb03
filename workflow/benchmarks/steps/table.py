"""Speed against plain baselines, and our optima against the published ones."""

import pandas as pd

from humansearch.runner.job import Job

FIRST = ["case", "seconds", "baseline", "baseline_seconds", "ratio"]


def main(job: Job) -> None:
    table = pd.concat(job.tables("cases").values())
    job.write(table=table[FIRST + [column for column in table if column not in FIRST]])
    print(table.drop(columns="baseline").to_string(index=False))
