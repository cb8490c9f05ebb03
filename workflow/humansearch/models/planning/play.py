"""Agents play bandit tasks, all in step, so that the planner has many states at a time."""

from collections.abc import Mapping
from typing import Any

import jax
import numpy as np
import pandas as pd
from scipy.special import expit

from humansearch.data.seeds import generator
from humansearch.models import reinforcement as q_learning
from humansearch.models.planners import log_odds_of
from humansearch.models.planning import beliefs
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.learners import COUPLED, GITTINS, Learners
from humansearch.models.reinforcement import Q_LEARNING
from humansearch.solvers.batching import progress

Settings = Mapping[str, Any]
# Is told each environment's structure, and so learns none.
INFORMED = "informed"
_updated = jax.jit(q_learning.updated)


def play(
    learners: Learners,
    agent: Settings,
    schedule: pd.DataFrame,
    seed: int,
    stage: str = "bandit agent",
) -> pd.DataFrame:
    """`schedule` is a trial table without `arm` and `reward`.

    A parameter of `agent` is one number, or one for each agent in the schedule's order. With a
    `gain` it chooses by softmax, and otherwise the arm of the higher value.
    Luck depends on an agent's name alone, so agents of different models can share it.
    """
    by_agent = schedule.groupby("participant", sort=False)
    luck = np.empty((len(schedule), 2))
    for name, rows in by_agent.indices.items():
        luck[rows] = generator(seed, stage, str(name)).random((len(rows), 2))
    who, rates = by_agent.ngroup().to_numpy(), schedule[["rate_1", "rate_2"]].to_numpy()
    new_task = (schedule["round"] != by_agent["round"].shift()).to_numpy()
    block = schedule.groupby(["participant", "condition"], sort=False).ngroup().to_numpy()
    coupled = (schedule["condition"] == COUPLED).to_numpy()

    minds = _Minds(learners, agent, by_agent.ngroups, block.max() + 1)
    arms, rewards = np.zeros((2, len(schedule)), int)
    with progress(len(schedule), f"{agent['model']} agents") as bar:
        for rows in schedule.groupby(by_agent.cumcount()).indices.values():
            minds.start_tasks(who[rows][new_task[rows]], block[rows][new_task[rows]])
            wish = minds.preferences(who[rows], coupled[rows])
            lapse = minds.parameters["lapse"][who[rows]]
            arms[rows] = luck[rows, 0] >= (1 - lapse) * wish + lapse / 2
            rewards[rows] = luck[rows, 1] < rates[rows, arms[rows]]
            minds.observe(who[rows], arms[rows], rewards[rows])
            bar.update(len(rows))
    played = schedule.assign(arm=arms + 1, reward=rewards)
    first = ["participant", "round", "trial", "arm", "reward", "condition"]
    return played[first + [column for column in played if column not in first]]


class _Minds:
    """What each agent knows. The methods take the agents that they concern, by number."""

    def __init__(self, learners: Learners, agent: Settings, count: int, blocks: int) -> None:
        self.learners, self.model = learners, agent["model"]
        self.parameters = {
            name: np.broadcast_to(np.asarray(value, float), count)
            for name, value in ({"stickiness": 0} | dict(agent)).items()
            if name not in ("model", "label")
        }
        self.counts, self.values = np.zeros((count, 4), int), np.zeros((2, count))
        self.last_side, self.block = np.zeros(count), np.zeros(count, int)
        # A block is one agent's tasks of one condition, over which the belief carries.
        self.prior = np.full(blocks, learners.prior_log_odds)

    def start_tasks(self, who: np.ndarray, blocks: np.ndarray) -> None:
        self.prior[self.block[who]] += beliefs.coupling_evidence(self.counts[who])
        self.block[who], self.counts[who], self.last_side[who] = blocks, 0, 0
        if self.model == Q_LEARNING:
            self.values[:, who] = [self.parameters[f"initial_{arm}"][who] for arm in (1, 2)]

    def preferences(self, who: np.ndarray, coupled: np.ndarray) -> np.ndarray:
        counts = self.counts[who]
        states = States(counts, self.prior[self.block[who]] + beliefs.coupling_evidence(counts))
        if self.model == INFORMED:
            return np.where(
                coupled, *(self.learners.choices(m, states) for m in (COUPLED, GITTINS))
            )
        if "gain" not in self.parameters:
            return self.learners.choices(self.model, states)
        learns = self.model == Q_LEARNING
        first, second = (
            self.values[:, who] if learns else self.learners.values(self.model, states).T
        )
        own = {name: self.parameters[name][who] for name in ("gain", "stickiness")}
        return expit(log_odds_of(own, first - second, self.last_side[who]))

    def observe(self, who: np.ndarray, arms: np.ndarray, rewards: np.ndarray) -> None:
        self.counts[who, 2 * arms + 1 - rewards] += 1
        self.last_side[who] = 1 - 2 * arms
        if self.model == Q_LEARNING:
            rule = {name: self.parameters[name][who] for name in ("learning_rate", "discount")}
            self.values[:, who] = _updated(rule, tuple(self.values[:, who]), arms, rewards)
