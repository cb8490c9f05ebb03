"""Prints simulated trials in a user's format, under the default config.

`grid 12 3` and `bandit 8 3` made the files in resources/example.
"""

import argparse
import sys

import numpy as np
import pandas as pd

from humansearch.data import SIMULATED
from humansearch.models.planning.learners import Learners
from humansearch.pipeline.config_check import over_defaults
from humansearch.pipeline.planning import planned_setups
from humansearch.settings.bandits import BanditDesign
from humansearch.settings.config import Config
from humansearch.study.bandits.design import cohorts, play
from humansearch.study.planning.design import Design

CHOICES = 20


def grid_trials(config: Config, people: int, rounds: int) -> pd.DataFrame:
    """From the config's `plan`. Every second agent is in the shifted group."""
    plan = config.plan.changed({"rounds": [rounds], "choices": [CHOICES]})
    design, names = (
        Design(plan, planned_setups(config), config.seed),
        [f"s{n}" for n in range(1, people + 1)],
    )
    theta, shifted = design.population(names), np.arange(people) % 2 == 1
    theta.loc[shifted, plan.parameter] *= design.shift
    blocks = design.play(design.main, theta, design.ranges)
    keys = [names, range(1, rounds + 1), range(1, CHOICES + 1)]
    table = pd.MultiIndex.from_product(keys, names=["participant", "round", "trial"]).to_frame(
        False
    )
    x, y = np.divmod(np.ravel([block.rounds.options for block in blocks]), design.task.height)
    return table.assign(
        x=x,
        y=y,
        reward=np.ravel([block.rounds.rewards for block in blocks]).round(1),
        condition=np.repeat(np.where(shifted, "B", "A"), len(table) // people),
    )


def bandit_trials(config: Config, people: int, tasks: int) -> pd.DataFrame:
    """Structure learners, with so many tasks in each environment."""
    own, seed = config.bandits, config.seed
    schedule = cohorts(BanditDesign(tasks=tasks, stopping=1 / CHOICES), {"s": people}, seed)
    trials = play(Learners.of(own.planning), own.agents["structure"], schedule, seed)
    return trials[["participant", "round", "trial", "arm", "reward", "condition"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["grid", "bandit"])
    parser.add_argument("people", type=int)
    parser.add_argument("rounds", type=int)
    asked, config = parser.parse_args(), over_defaults()
    if asked.task == "grid":
        table = grid_trials(config, asked.people, asked.rounds)
    else:
        table = bandit_trials(config, asked.people, asked.rounds)
    table.assign(data=SIMULATED).to_csv(sys.stdout, index=False)
