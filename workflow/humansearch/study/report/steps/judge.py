"""One file of claims, judged against the datasets at hand."""

from humansearch.analysis.ledger import ledger, records_of
from humansearch.analysis.measure import UNDER, from_table, under
from humansearch.runner.job import Job
from humansearch.study.report.remarks import with_leads


def main(job: Job, subsampled: list[str], readings: dict[str, tuple[str, str]]) -> None:
    measures = {dataset: from_table(table) for dataset, table in job.tables("measures").items()}
    for scope, table in job.tables("readings").items():
        dataset, label = readings[scope]
        unvaried = table[~table["measure"].str.contains(UNDER)]  # one change at a time
        measures[dataset] |= under(label, from_table(unvaried))
    records = records_of(job.document("claims"), job.document("designs"))
    rows = ledger(records, measures, subsampled)
    if (leads := job.optional("leads")) is not None:
        rows = with_leads(rows, records, from_table(leads))
    job.write(ledger=rows)
