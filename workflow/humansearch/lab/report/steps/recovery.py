"""Recovery at a study's own size: agents play people's rounds from their fits, and are fitted."""

from humansearch.inference.fit import estimators_of
from humansearch.inference.recover import of_some_people, recover
from humansearch.inference.simulate import Simulator
from humansearch.lab.report.agents import agents_of
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World


def main(job: Job, setups: dict[str, Setup], world: World, people: int) -> None:
    trials, fits = of_some_people(job.table("trials"), people), job.tables("fits")
    simulator, estimators = (
        Simulator.from_games(trials, job.optional("games"), world),
        estimators_of(setups),
    )
    blocks, first = simulator.task.blocks(trials, job.optional("grids")), next(iter(setups))
    agents = agents_of(estimators[first], simulator, trials, blocks, fits[first])
    job.write_simulated(**recover(estimators, simulator, blocks, fits), agents=agents)
