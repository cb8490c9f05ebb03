"""Each round's reward grid: a user's own, the published one that fits it, or a stand-in."""

from humansearch.runner.job import Job
from humansearch.settings.setups import World
from humansearch.study.datasets.grids import matched
from humansearch.study.datasets.sources import Source
from humansearch.tasks.grid.task import GridTask


def main(job: Job, world: World, sources: dict[str, Source]) -> None:
    task = GridTask.of(world)
    trials = job.table("trials")
    published = {
        condition: sources[condition].read_fetched(path)[0]
        for condition, path in job.paths("published").items()
    }
    if "games" in job.inputs:
        games = job.table("games")
        job.write(grids=games.merge(job.table("features")) if "features" in job.inputs else games)
    elif published:
        job.write(grids=matched(task, trials, published))
    else:
        job.write_simulated(grids=task.stand_in_table(trials, world.seed))
