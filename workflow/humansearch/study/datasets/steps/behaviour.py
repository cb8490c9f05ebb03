"""Each person's reward, step length and share of new tiles."""

from humansearch.analysis.behaviour import describe_under
from humansearch.runner.job import Job
from humansearch.settings.search import FullExplore
from humansearch.tasks.grid.settings import Grid


def main(job: Job, grid: Grid, full_explore: FullExplore) -> None:
    trials = job.table("trials")
    job.write(people=describe_under(full_explore, grid.width, grid.height, trials, job.within))
