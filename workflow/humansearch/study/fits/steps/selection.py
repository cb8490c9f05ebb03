"""Group model selection, by AIC, BIC and held-out rounds."""

from humansearch.analysis.selection import selection_table
from humansearch.runner.job import Job


def main(job: Job, labels: dict[str, str]) -> None:
    fits, held_out, each_round = (job.tables(name) for name in ("fits", "held_out", "each_round"))
    job.write(selection=selection_table(fits, held_out, labels, each_round))
