"""The sources' claims about people, judged on a dataset that repeats their experiments."""

from humansearch.analysis.ledger import ledger
from humansearch.analysis.measure import from_table
from humansearch.runner.job import Job
from humansearch.study.report.direct import direct_records


def main(job: Job, dataset: str) -> None:
    documents = [job.document(f"claims.{name}") for name in job.paths("claims")]
    records = [
        each for document in documents for each in direct_records(document, dataset, job.simulated)
    ]
    job.write(ledger=ledger(records, {dataset: from_table(job.table("measures"))}))
