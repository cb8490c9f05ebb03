"""Rules `filter_agents` and `filter_map`."""

from humansearch.data import SIMULATED
from humansearch.models.particles.experiment import Experiment
from humansearch.study.adaptation.agents import simulate
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    tables = simulate(Experiment.of(job.settings), job.settings["models"], "curves" in job.outputs)
    job.write(**{name: table.assign(data=SIMULATED) for name, table in tables.items()})


if __name__ == "__main__":
    run(main)
