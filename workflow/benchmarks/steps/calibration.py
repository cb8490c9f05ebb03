"""Simulation-based calibration of NUTS and of the approximation, on a small model."""

from benchmarks.calibration import ranks, uniformity
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.runner.job import Job
from humansearch.settings.pooling import Nuts, PoolSetup
from humansearch.settings.setups import Setup, World
from humansearch.study.benchmark_settings import Calibration


def main(
    job: Job, setup: Setup, pooling: PoolSetup, nuts: Nuts, world: World, sizes: Calibration
) -> None:
    # The model that recovery uses, cut down to two components and a fixed GP.
    options = setup.options | {"components": ["reward", "local"], "integration": {}}
    estimator = Estimator.of(setup.model_copy(update={"options": options}))
    blocks = [
        block.select([0]) for block in estimator.task.blocks(job.table("trials"))[: sizes.people]
    ]
    ranked = ranks(
        estimator,
        Simulator.of(job.table("grids"), world),
        blocks,
        pooling,
        nuts,
        sizes.replicates,
    )
    summary = uniformity(ranked)
    job.write_simulated(calibration_ranks=ranked, calibration=summary)
    print(summary.to_string(index=False))
