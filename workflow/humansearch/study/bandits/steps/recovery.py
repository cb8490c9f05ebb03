"""The paper's analysis, on small cohorts of one kind of agent."""

from humansearch.models.planning.learners import Learners
from humansearch.runner.job import Job
from humansearch.settings.models import Planning
from humansearch.study.bandits.recovery import analyse_cohorts
from humansearch.study.bandits.settings import Agent
from humansearch.tasks.bandit.settings import BanditDesign


def main(
    job: Job,
    planning: Planning,
    design: BanditDesign,
    seed: int,
    agent: Agent,
    cohorts: int,
    agents: int,
) -> None:
    job.write_simulated(
        cohorts=analyse_cohorts(Learners.of(planning), design, agent, cohorts, agents, seed)
    )
