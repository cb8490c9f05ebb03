"""What learning the structure earns over each fixed model."""

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.models.planning.learners import BAYESIAN, STRUCTURE, Learners
from humansearch.runner.job import Job
from humansearch.settings.models import Planning
from humansearch.study.bandits.design import cohorts, play
from humansearch.study.bandits.settings import Agent
from humansearch.tasks.bandit.settings import BanditDesign


def main(job: Job, planning: Planning, design: BanditDesign, seed: int, agents: int) -> None:
    """The three models meet the same tasks and the same luck, with no lapses."""
    learners = Learners.of(planning)
    schedule = cohorts(design, {f"earner {number}.": 1 for number in range(1, agents + 1)}, seed)
    earned = pd.DataFrame()  # each agent's mean reward a task
    for model in BAYESIAN:
        trials = play(learners, Agent.model_validate({"model": model, "lapse": 0}), schedule, seed)
        # A pull counts its arm's true rate, which takes out the last coin's noise.
        trials["earned"] = np.where(trials["arm"] == 1, trials["rate_1"], trials["rate_2"])
        earned[model] = trials.groupby(["participant", "condition"])["earned"].sum() / design.tasks
    rows = []
    for condition, totals in earned.groupby("condition"):
        for rival in BAYESIAN[1:]:
            gain = statistics.mean(totals[STRUCTURE] - totals[rival])
            base = totals[rival].mean()
            percent = [100 * each / base for each in (gain.value, gain.low, gain.high)]
            rows.append((condition, rival, gain.n, base, gain.value, *percent))
    columns = ["condition", "model", "agents", "its_reward_a_task", "gain"]
    job.write_simulated(gains=pd.DataFrame(rows, columns=[*columns, "percent", "low", "high"]))
