"""Each person's reward, step length and share of new tiles."""

from humansearch.analysis.behaviour import annotate, describe_people
from humansearch.runner.job import Job
from humansearch.settings.search import FullExplore
from humansearch.tasks.grid.settings import Grid


def main(job: Job, grid: Grid, full_explore: FullExplore) -> None:
    annotated = annotate(job.table("trials"), grid.width, grid.height, job.within)
    job.write(people=describe_people(annotated, full_explore, job.within))
