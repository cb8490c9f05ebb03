"""Rule `judge`."""

from humansearch.analysis.ledger import ledger, records_of
from humansearch.analysis.measure import UNDER, from_table, under
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    measures = {dataset: from_table(table) for dataset, table in job.tables("measures").items()}
    for scope, table in job.tables("readings").items():
        dataset, label = job.settings["readings"][scope]
        own = table[~table["measure"].str.contains(UNDER)]  # one change at a time
        measures[dataset] |= under(label, from_table(own))
    records = records_of(job.document("claims"), job.document("designs"))
    job.write(ledger=ledger(records, measures, job.settings["subsampled"]))


if __name__ == "__main__":
    run(main)
