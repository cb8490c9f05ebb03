"""New people from a fitted population play the dataset's rounds, and are fitted both ways."""

from pathlib import Path

from humansearch.inference.fit import Estimator
from humansearch.inference.recover import evenly_spaced
from humansearch.inference.simulate import Simulator
from humansearch.io.posteriors import read_posterior
from humansearch.runner.job import Job
from humansearch.settings.pooling import PoolSetup, Sampling
from humansearch.settings.setups import Setup, World
from humansearch.study.pooling.levels import refuse_levels
from humansearch.study.pooling.recovery import recover, summarise
from humansearch.study.pooling.settings import PooledRecovery


def main(
    job: Job,
    setup: Setup,
    pooling: PoolSetup,
    sampling: Sampling,
    world: World,
    recovery: PooledRecovery,
) -> None:
    refuse_levels(job.within)
    estimator, fit = Estimator.of(setup), read_posterior(Path(job.inputs["posterior"]))
    blocks = evenly_spaced(estimator.task.blocks(job.table("trials")), recovery.people)
    simulator = Simulator.of(job.table("grids"), world)
    people = recover(fit, estimator, simulator, blocks, pooling, sampling, recovery.replicates)
    job.write_simulated(recovery_people=people, recovery=summarise(people))
