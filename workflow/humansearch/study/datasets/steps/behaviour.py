"""Each person's reward, step length and share of new tiles."""

from functools import partial

import pandas as pd

from humansearch.analysis.behaviour import describe_under
from humansearch.io.trials import fit_keys, in_standard_order
from humansearch.runner.job import Job
from humansearch.settings.search import FullExplore
from humansearch.tasks.grid.settings import Grid


def main(job: Job, grid: Grid, full_explore: FullExplore) -> None:
    describe = partial(describe_under, full_explore, grid.width, grid.height)
    trials = job.table("trials")
    if not job.within:
        return job.write(people=describe(trials))
    levels = [
        describe(rows).assign(**{job.within: level}) for level, rows in trials.groupby(job.within)
    ]
    people = pd.concat(levels).set_index(fit_keys(job.within)).reset_index()
    job.write(people=in_standard_order(people, job.within))
