"""Agents in the places of the paper's participants."""

import pandas as pd

from humansearch.models.planning.learners import Learners
from humansearch.runner.job import Job
from humansearch.settings.models import Planning
from humansearch.study.bandits.design import cohorts, play
from humansearch.study.bandits.settings import Agent
from humansearch.tasks.bandit.settings import BanditDesign


def main(
    job: Job, planning: Planning, design: BanditDesign, seed: int, agent: Agent, agents: int
) -> None:
    trials = play(Learners.of(planning), agent, cohorts(design, {"": agents}, seed), seed)
    job.write(
        trials=trials.drop(columns="cohort"),
        exclusions=pd.DataFrame(columns=["participant", "reason"]),
    )
