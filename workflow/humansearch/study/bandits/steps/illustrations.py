"""Rule `bandit_illustrations`."""

from humansearch.analysis.measure import to_table
from humansearch.data import SIMULATED
from humansearch.models.planning.learners import Learners
from humansearch.study.bandits import illustrations
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    learners = Learners.of(job.settings["planning"])
    blocks = illustrations.short_blocks(learners, job.settings)
    curves = illustrations.switching(learners)
    tables = {
        "example": illustrations.example(blocks),
        "switching": curves,
        "measures": to_table(illustrations.measures(learners, blocks, curves)),
    }
    job.write(**{name: table.assign(data=SIMULATED) for name, table in tables.items()})


if __name__ == "__main__":
    run(main)
