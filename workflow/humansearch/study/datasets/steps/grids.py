"""Each round's reward grid: a user's own, the published one that fits it, or a stand-in."""

from humansearch.runner.job import Job
from humansearch.settings.setups import World
from humansearch.study.datasets.grids import matched
from humansearch.study.datasets.settings import Contents
from humansearch.study.datasets.sources import Source
from humansearch.tasks.grid.task import GridTask


def main(job: Job, world: World, sources: dict[str, Contents]) -> None:
    task, trials = GridTask.of(world), job.table("trials")
    published = {
        condition: Source(**dict(sources[condition])).read_fetched(path)[0]
        for condition, path in job.paths("published").items()
    }
    if "games" in job.inputs:
        features = job.optional("grids")
        job.write(
            grids=job.table("games") if features is None else job.table("games").merge(features)
        )
    elif published:
        job.write(grids=matched(task, trials, published))
    else:
        job.write_simulated(grids=task.stand_in_table(trials, world.seed))
