"""Which verdicts change with the seed."""

import pandas as pd

from humansearch.runner.job import Job
from humansearch.study.report.stability import over_seeds


def main(job: Job, seed: int) -> None:
    ledger = pd.concat(job.tables("ledgers").values())
    table = over_seeds({str(seed): ledger} | job.tables("seeds"))
    job.write(seeds=table)
    print(f"{table['moves'].sum()} of {len(table)} verdicts change with the seed.")
    for row in table[table["moves"]].itertuples():
        print(f"{row.id}: {row.verdicts}")
