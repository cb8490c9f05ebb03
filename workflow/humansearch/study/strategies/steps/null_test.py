"""How many clusters are found in populations that have none."""

from humansearch.analysis.null_test import null_test
from humansearch.analysis.search import of_people
from humansearch.analysis.types import Mixtures
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.io import SIMULATED
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World


def main(
    job: Job,
    setup: Setup,
    world: World,
    populations: int,
    largest_k: int,
    starts: int,
    floor: float,
) -> None:
    estimator, mixtures = Estimator.of(setup), Mixtures(world.seed, largest_k, starts)
    fits, blocks = (
        of_people(job.table("fits"), job.table("people")),
        estimator.task.blocks(job.table("trials")),
    )
    table = null_test(
        estimator,
        Simulator.of(job.table("grids"), world),
        mixtures,
        floor,
        fits,
        blocks,
        populations,
    )
    job.write(null=table.assign(data=table["weights"].map({"sample": "people"}).fillna(SIMULATED)))
