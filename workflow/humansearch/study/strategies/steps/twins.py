"""Rule `twins`: an agent plays each person's rounds from their fit, and is fitted in turn."""

from humansearch.analysis import search
from humansearch.data import SIMULATED
from humansearch.inference.fit import stored_parameters
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_estimator, playable
from humansearch.study.job import Job, run
from humansearch.tasks.rounds import with_choices


def main(job: Job) -> None:
    estimator, grids = build_estimator(job.settings), job.table("grids")
    trials = job.table("trials")
    blocks = search.blocks_of(trials, job.table("people"), estimator.task.height)
    fitted = stored_parameters(job.table("fits"))
    played = Simulator.of(grids, job.settings).play(
        playable(estimator), blocks, [fitted[block.participant] for block in blocks], "twins"
    )
    choices, people = search.describe(
        with_choices(trials, played, estimator.task.height), grids, job.settings
    )
    tables = {"choices": choices, "people": people, "fits": estimator.fit_table(played)}
    job.write(**{name: table.assign(data=SIMULATED) for name, table in tables.items()})


if __name__ == "__main__":
    run(main)
