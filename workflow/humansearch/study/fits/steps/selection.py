"""Group model selection, by AIC, BIC and held-out rounds."""

from humansearch.analysis.selection import selection_table
from humansearch.study.job import Job


def main(job: Job, labels: dict[str, str]) -> None:
    job.write(selection=selection_table(job.tables("fits"), job.tables("held_out"), labels))
