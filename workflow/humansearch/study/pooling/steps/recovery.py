"""New people from a fitted population play the dataset's rounds, and are fitted both ways."""

from pathlib import Path

from humansearch.data.posteriors import read_posterior
from humansearch.inference.fit import Estimator
from humansearch.inference.recover import evenly_spaced
from humansearch.inference.simulate import Simulator
from humansearch.settings.pooling import PooledRecovery
from humansearch.settings.setups import PoolSetup, Sampling, Setup, World
from humansearch.study.job import Job
from humansearch.study.pooling.recovery import recover, summarise


def main(
    job: Job,
    setup: Setup,
    pooling: PoolSetup,
    sampling: Sampling,
    world: World,
    recovery: PooledRecovery,
) -> None:
    estimator, fit = Estimator.of(setup), read_posterior(Path(job.inputs["posterior"]))
    blocks = evenly_spaced(estimator.task.blocks(job.table("trials")), recovery.people)
    simulator = Simulator.of(job.table("grids"), world)
    people = recover(fit, estimator, simulator, blocks, pooling, sampling, recovery.replicates)
    job.write_simulated(recovery_people=people, recovery=summarise(people))
