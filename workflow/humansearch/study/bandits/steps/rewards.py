"""What learning the structure earns over each fixed model."""

from humansearch.models.planning.learners import Learners
from humansearch.runner.job import Job
from humansearch.settings.models import Planning
from humansearch.study.bandits import rewards
from humansearch.tasks.bandit.settings import BanditDesign


def main(job: Job, planning: Planning, design: BanditDesign, seed: int, agents: int) -> None:
    job.write_simulated(
        gains=rewards.gains(rewards.earnings(Learners.of(planning), design, agents, seed))
    )
