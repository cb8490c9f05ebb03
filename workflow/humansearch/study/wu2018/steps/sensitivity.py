"""The verdicts again, under each variant's settings."""

import pandas as pd

from humansearch.analysis.ledger import ledger, records_of
from humansearch.analysis.measure import from_table
from humansearch.runner.job import Job


def main(job: Job, dataset: str, labels: dict[str, str], subsampled: list[str]) -> None:
    records = records_of(job.document("claims"), job.document("designs"))
    records = [each for each in records if each["dataset"] == dataset]
    measures = {labels[scope]: table for scope, table in job.tables("measures").items()}
    ledgers = {
        label: ledger(records, {dataset: from_table(table)}, subsampled)
        for label, table in measures.items()
    }
    main_verdicts = ledgers[labels[dataset]]["verdict"]
    for table in ledgers.values():
        table["changed"] = table["verdict"] != main_verdicts
        table.drop(columns=["readings", "readings_agreeing", "other_verdicts"], inplace=True)
    job.write(
        verdicts=pd.concat(ledgers, names=["setting"]).reset_index("setting"),
        measures=pd.concat(measures, names=["setting"]).reset_index("setting"),
    )
