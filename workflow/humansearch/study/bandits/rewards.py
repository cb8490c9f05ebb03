"""What learning the structure earns, over assuming one."""

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.models.planning.learners import BAYESIAN, STRUCTURE, Learners
from humansearch.study.bandits import design
from humansearch.study.bandits.design import play
from humansearch.study.bandits.settings import Agent
from humansearch.tasks.bandit.settings import BanditDesign


def earnings(learners: Learners, tasks: BanditDesign, agents: int, seed: int) -> pd.DataFrame:
    """Each agent's mean reward a task. The three models meet the same tasks and the same luck,
    with no lapses. A pull counts its arm's true rate, which takes out the last coin's noise."""
    sizes = {f"earner {number}.": 1 for number in range(1, agents + 1)}
    schedule, columns = design.cohorts(tasks, sizes, seed), {}
    for model in BAYESIAN:
        trials = play(learners, Agent.model_validate({"model": model, "lapse": 0}), schedule, seed)
        trials["earned"] = np.where(trials["arm"] == 1, trials["rate_1"], trials["rate_2"])
        totals = trials.groupby(["participant", "condition"])["earned"].sum()
        columns[model] = totals / tasks.tasks
    return pd.DataFrame(columns).reset_index()


def gains(earned: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for condition, totals in earned.groupby("condition"):
        for rival in BAYESIAN[1:]:
            gain, base = statistics.mean(totals[STRUCTURE] - totals[rival]), totals[rival].mean()
            percent = [100 * each / base for each in (gain.value, gain.low, gain.high)]
            rows.append((condition, rival, gain.n, base, gain.value, *percent))
    columns = ["condition", "model", "agents", "its_reward_a_task", "gain"]
    return pd.DataFrame(rows, columns=[*columns, "percent", "low", "high"])
