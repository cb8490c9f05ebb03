"""Rule `lab_recovery`."""

from humansearch.data import SIMULATED
from humansearch.study.job import Job, run
from humansearch.study.lab import recovery
from humansearch.tasks.grid import GridTask


def main(job: Job) -> None:
    settings, fits = job.settings, job.tables("fits")
    trials = recovery.some_people(job.table("trials"), settings["people"])
    if "arm" in trials:
        tables = recovery.on_bandits(trials, fits, settings)
    else:
        blocks = GridTask(**settings["task"]).blocks(trials, job.optional("grids"))
        tables = recovery.on_grids(trials, blocks, fits, settings)
    job.write(**{name: table.assign(data=SIMULATED) for name, table in tables.items()})


if __name__ == "__main__":
    run(main)
