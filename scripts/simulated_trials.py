"""Prints simulated trials in a user's format, under the default config.

`grid 12 3` and `bandit 8 3` made the files in resources/example.
"""

import argparse
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from humansearch.data import SIMULATED
from humansearch.front.engine import checked
from humansearch.models.planning.learners import Learners
from humansearch.models.planning.play import play
from humansearch.pipeline.planning import Planning
from humansearch.study.bandits.design import cohorts
from humansearch.study.planning.design import Design

CHOICES = 20


def grid_trials(settings: Mapping[str, Any], people: int) -> pd.DataFrame:
    """`settings` are those of a planned design. Every second agent is in the shifted group."""
    design, names = Design(settings), [f"s{number}" for number in range(1, people + 1)]
    theta, shifted = design.population(names), np.arange(people) % 2 == 1
    theta.loc[shifted, settings["parameter"]] *= design.shift
    blocks = design.play(design.main, theta, design.ranges)
    keys = [names, range(1, settings["rounds"] + 1), range(1, settings["choices"] + 1)]
    table = pd.MultiIndex.from_product(keys, names=["participant", "round", "trial"]).to_frame(
        False
    )
    x, y = np.divmod(np.ravel([block.rounds.tiles for block in blocks]), design.main.task.height)
    return table.assign(
        x=x,
        y=y,
        reward=np.ravel([block.rounds.rewards for block in blocks]).round(1),
        condition=np.repeat(np.where(shifted, "B", "A"), len(table) // people),
    )


def bandit_trials(config: Mapping[str, Any], people: int, tasks: int) -> pd.DataFrame:
    """Structure learners, with so many tasks in each environment."""
    own, seed = config["bandits"], config["seed"]
    schedule = cohorts({"tasks": tasks, "stopping": 1 / CHOICES}, {"s": people}, seed)
    trials = play(Learners.of(own["planning"]), own["agents"]["structure"], schedule, seed)
    return trials[["participant", "round", "trial", "arm", "reward", "condition"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["grid", "bandit"])
    parser.add_argument("people", type=int)
    parser.add_argument("rounds", type=int)
    asked, config = parser.parse_args(), checked({})
    if asked.task == "grid":
        table = grid_trials(Planning(config).design_settings(asked.rounds, CHOICES), asked.people)
    else:
        table = bandit_trials(config, asked.people, asked.rounds)
    table.assign(data=SIMULATED).to_csv(sys.stdout, index=False)
