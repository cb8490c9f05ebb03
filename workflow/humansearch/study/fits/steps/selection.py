"""Group model selection, by AIC, BIC and held-out rounds."""

from humansearch.analysis.selection import selection_table
from humansearch.runner.job import Job
from humansearch.study.fits.steps.last_fold import last_folds


def main(job: Job, labels: dict[str, str], by_last_round: bool) -> None:
    fits = job.tables("fits")
    folds = job.tables("crossval")
    if by_last_round:
        last = {name: last_folds(table, job.within) for name, table in folds.items()}
        job.write(selection=selection_table(fits, last, labels, folds))
    else:
        job.write(selection=selection_table(fits, folds, labels, {}))
