"""Recovery at a study's own size: agents play people's rounds from their fits, and are fitted."""

from humansearch.inference.fit import estimators_of
from humansearch.inference.recover import evenly_spaced, recover
from humansearch.inference.simulate import Simulator
from humansearch.settings.setups import Setup, World
from humansearch.study.job import Job
from humansearch.tasks.catalogue import task_of


def main(job: Job, setups: dict[str, Setup], world: World, people: int) -> None:
    task, trials = task_of(world), job.table("trials")
    trials = trials[
        trials["participant"].isin(evenly_spaced(trials["participant"].unique(), people))
    ]
    simulator, blocks = (
        Simulator.of(task.stand_ins(trials, world.seed), world),
        task.blocks(trials, job.optional("grids")),
    )
    job.write_simulated(**recover(estimators_of(setups), simulator, blocks, job.tables("fits")))
