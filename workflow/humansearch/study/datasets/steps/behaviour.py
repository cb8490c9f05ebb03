"""Each person's reward, step length and share of new tiles."""

from humansearch.analysis.behaviour import describe_under
from humansearch.settings.data import Grid
from humansearch.settings.strategies import FullExplore
from humansearch.study.job import Job


def main(job: Job, grid: Grid, full_explore: FullExplore) -> None:
    job.write(people=describe_under(full_explore, grid.width, grid.height, job.table("trials")))
