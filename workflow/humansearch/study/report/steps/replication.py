"""The verdicts on the datasets that repeat the sources' own experiments, as a table and a page."""

import pandas as pd

from humansearch.runner.job import Job
from humansearch.settings.data import Dataset
from humansearch.study.pages import write_page
from humansearch.study.report.claim_rows import for_page


def main(job: Job, datasets: dict[str, Dataset], seed: int) -> None:
    ledger = pd.concat(job.tables("ledgers").values(), ignore_index=True)
    write_page(
        job,
        {"datasets": datasets, "seed": seed},
        claims=for_page(ledger),
        counts=ledger["verdict"].value_counts(),
        simulated=any(each.user_file.simulated for each in datasets.values()),
    )
    job.write(claims=ledger)
