"""The structure learner on its own: Figures 3 and 4, and the claims about the model."""

from humansearch.analysis.measure import to_table
from humansearch.models.planning.learners import Learners
from humansearch.settings.models import Planning
from humansearch.study.bandits import illustrations
from humansearch.study.job import Job


def main(job: Job, planning: Planning, agents: int, seed: int) -> None:
    learners = Learners.of(planning)
    blocks, curves = (
        illustrations.short_blocks(learners, agents, seed),
        illustrations.switching(learners),
    )
    job.write_simulated(
        example=illustrations.example(blocks),
        switching=curves,
        measures=to_table(illustrations.measures(learners, blocks, curves)),
    )
