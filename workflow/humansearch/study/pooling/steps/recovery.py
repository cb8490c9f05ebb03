"""Rule `pool_recovery`."""

from pathlib import Path

from humansearch.data import SIMULATED
from humansearch.data.posteriors import read_posterior
from humansearch.inference.recover import evenly_spaced
from humansearch.inference.simulate import Simulator
from humansearch.study.job import Job, run
from humansearch.study.pooling.recovery import recover, summarise
from humansearch.tasks.rounds import to_blocks


def main(job: Job) -> None:
    settings = job.settings
    blocks = to_blocks(job.table("trials"), settings["task"]["height"])
    people = recover(
        read_posterior(Path(job.inputs["posterior"])),
        Simulator.of(job.table("grids"), settings),
        evenly_spaced(blocks, settings["people"]),
        settings,
    )
    job.write(
        people=people.assign(data=SIMULATED), summary=summarise(people).assign(data=SIMULATED)
    )


if __name__ == "__main__":
    run(main)
