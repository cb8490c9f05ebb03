"""How many clusters are found in populations that have none."""

from humansearch.analysis.null_test import null_test
from humansearch.analysis.types import TypeSearch
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.io import SIMULATED
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.study.strategies.included import of_people
from humansearch.study.strategies.null_population import continuous_population


def main(job: Job, setup: Setup, world: World, populations: int, search: TypeSearch) -> None:
    estimator = Estimator.of(setup)
    simulator = Simulator.of(job.table("grids"), world)
    fits = of_people(job.table("fits"), job.table("people"))
    blocks = estimator.task.blocks(job.table("trials"))
    table = null_test(
        estimator, simulator, search, fits, blocks, populations, continuous_population
    )
    job.write(null=table.assign(data=table["weights"].map({"sample": "people"}).fillna(SIMULATED)))
