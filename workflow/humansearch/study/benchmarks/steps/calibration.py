"""Rule `calibration`."""

from humansearch.data import SIMULATED
from humansearch.inference.simulate import Simulator
from humansearch.study.benchmarks.calibration import ranks, uniformity
from humansearch.study.job import Job, run
from humansearch.tasks.rounds import to_blocks


def main(job: Job) -> None:
    settings = job.settings
    blocks = to_blocks(job.table("trials"), settings["task"]["height"])[: settings["people"]]
    simulator = Simulator.of(job.table("grids"), settings)
    ranked = ranks(simulator, [block.select([0]) for block in blocks], settings)
    summary = uniformity(ranked)
    job.write(ranks=ranked.assign(data=SIMULATED), summary=summary.assign(data=SIMULATED))
    print(summary.to_string(index=False))


if __name__ == "__main__":
    run(main)
