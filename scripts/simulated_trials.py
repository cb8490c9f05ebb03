"""Prints simulated trials in a user's format, under the default config.

`grid 12 3`, `two_tasks 10 3`, `bandit 8 3`, `three_arms 12 90` and `schedule 1 90` made the files
in resources/example.
"""

import argparse
import sys

import numpy as np
import pandas as pd

from humansearch.inference.fit import estimators_of
from humansearch.io import SIMULATED
from humansearch.lab.plan.design import PowerAnalysis
from humansearch.lab.plan.wiring import Planned
from humansearch.models.planning.learners import Learners
from humansearch.seeds import generator
from humansearch.study.bandits.design import cohorts, play
from humansearch.study.config import Config
from humansearch.study.config_check import over_defaults
from humansearch.tasks.bandit.settings import BanditDesign
from humansearch.tasks.bandit.task import BanditTask
from humansearch.verbs import simulate

CHOICES = 20


def grid_trials(config: Config, people: int, rounds: int, within: bool) -> pd.DataFrame:
    """From the config's `plan`. Every second agent is in the shifted group; or, `within` people,
    each is shifted in one of two tasks."""
    planned = Planned(config)
    plan = planned.at(rounds, CHOICES)
    estimators = estimators_of(planned.scope.setups(planned.models))
    design = PowerAnalysis.on_fresh_grids(plan, estimators, planned.scope.world())
    names = [f"s{n}" for n in range(1, people + 1)]
    population, second = design.populations["general"], np.arange(people) % 2 == 1
    tasks = {"spatial": np.ones(people), "conceptual": np.zeros(people)} if within else {"": second}
    parts = []
    for task, shifted in tasks.items():
        scores = design.scores(population, names)
        scores[:, population.names.index(design.tested)] += plan.difference * shifted
        theta = population.at(scores).set_axis([name + task for name in names])
        blocks = design.play("general", theta, population.constants)
        keys = [names, range(1, rounds + 1), range(1, CHOICES + 1)]
        table = pd.MultiIndex.from_product(keys, names=["participant", "round", "trial"]).to_frame(
            False
        )
        x, y = np.divmod(np.ravel([block.rounds.options for block in blocks]), plan.task.height)
        rewards = np.ravel([block.rounds.rewards for block in blocks]).round(1)
        table = table.assign(
            x=x,
            y=y,
            reward=rewards,
            condition=np.repeat(np.where(second, "B", "A"), len(table) // people),
        )
        parts.append(table.assign(task=task) if within else table)
    return pd.concat(parts)


def reversal_schedule(trials: int) -> pd.DataFrame:
    """Of three arms, one pays more often, and every 15 trials it is the next."""
    best = np.arange(trials) // 15 % 3
    return pd.DataFrame(
        {"trial": range(1, trials + 1)}
        | {f"rate_{arm + 1}": np.where(best == arm, 0.8, 0.2) for arm in range(3)}
    )


def reversal_trials(config: Config, people: int, trials: int) -> pd.DataFrame:
    """Rescorla–Wagner agents with two rates, in one round."""
    rng, names = generator(config.seed, "example learners"), [f"s{n}" for n in range(1, people + 1)]
    bounds = {
        "learning_rate_positive": (0.3, 0.8),
        "learning_rate_negative": (0.1, 0.5),
        "gain": (3, 9),
    }
    truth = pd.DataFrame(
        {"participant": names} | {name: rng.uniform(*ends, people) for name, ends in bounds.items()}
    )
    blank = (
        truth[["participant"]].merge(reversal_schedule(trials), how="cross").assign(arm=1, reward=0)
    )
    played = simulate("rescorla_wagner_asymmetric", BanditTask(3), blank, truth)
    return played.assign(arm=played["arm"].map({1: "left", 2: "up", 3: "right"}))[
        ["participant", "trial", "arm", "reward"]
    ]


def bandit_trials(config: Config, people: int, tasks: int) -> pd.DataFrame:
    """Structure learners, with so many tasks in each environment."""
    bandits = config.bandits
    seed = config.seed
    schedule = cohorts(BanditDesign(tasks=tasks, stopping=1 / CHOICES), {"s": people}, seed)
    trials = play(Learners.of(bandits.planning), bandits.agents["structure"], schedule, seed)
    return trials[["participant", "round", "trial", "arm", "reward", "condition"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["grid", "two_tasks", "bandit", "three_arms", "schedule"])
    parser.add_argument("people", type=int)
    parser.add_argument("size", type=int, help="rounds; or trials, for three arms")
    asked, config = parser.parse_args(), over_defaults()
    if asked.task == "schedule":
        table = reversal_schedule(asked.size)
    elif asked.task in ("grid", "two_tasks"):
        table = grid_trials(config, asked.people, asked.size, asked.task == "two_tasks").assign(
            data=SIMULATED
        )
    else:
        make = bandit_trials if asked.task == "bandit" else reversal_trials
        table = make(config, asked.people, asked.size).assign(data=SIMULATED)
    table.to_csv(sys.stdout, index=False)
