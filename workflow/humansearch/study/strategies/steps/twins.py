"""An agent plays each person's rounds from their fit, and is fitted in turn."""

from humansearch.analysis import search
from humansearch.inference.fit import Estimator
from humansearch.inference.recover import twins
from humansearch.inference.simulate import Simulator
from humansearch.runner.job import Job
from humansearch.settings.search import FullExplore
from humansearch.settings.setups import Setup, World


def main(job: Job, setup: Setup, world: World, full_explore: FullExplore, goal: str) -> None:
    estimator, trials, grids = Estimator.of(setup), job.table("trials"), job.table("grids")
    task = estimator.task
    blocks = task.blocks(trials.merge(job.table("people")["participant"]))
    played, fits = twins(estimator, Simulator.of(grids, world), blocks, job.table("fits"), "twins")
    choices, people = search.describe(
        task.with_choices(trials, played), grids, task.layout, full_explore, goal
    )
    job.write_simulated(choices=choices, people=people, fits=fits)
