"""Each verdict on the structure learner's speed is planted, and then removed."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

from claim_files import verdicts_of
from humansearch.models.planning import tracking
from humansearch.models.planning.learners import Learners
from humansearch.study.bandits import certainty, illustrations
from humansearch.study.config_check import over_defaults
from humansearch.tasks.bandit import machines
from humansearch.tasks.bandit.settings import BanditDesign

QUICK = Learners.of(over_defaults().bandits.planning.changed({"horizon": 8, "gittins_horizon": 30}))
AGENTS = 24


def verdict(claim, measures):
    return verdicts_of("acuna2010_model", simulated=measures)[claim]


def planned(draw):
    return illustrations.play_blocks(QUICK, draw, AGENTS, seed=1)


def at_random(draw):
    """Pulling both arms shows a structure as fast as it can be shown."""
    rng = np.random.default_rng(1)
    trials = pd.concat(
        [machines.schedule(draw(rng), [str(agent)], 1) for agent in range(AGENTS)],
        ignore_index=True,
    )
    arm = rng.integers(1, 3, len(trials))
    rate = np.where(arm == 1, trials["rate_1"], trials["rate_2"])
    return tracking.with_beliefs(
        trials.assign(arm=arm, reward=(rng.random(len(arm)) < rate) * 1), 0
    )


def looking_coupled(rng):
    tasks = illustrations.clear_tasks(rng)
    return tasks.assign(rate_2=1 - tasks["rate_1"])


def looking_independent(rng):
    tasks = illustrations.clear_tasks(rng)
    return tasks.assign(rate_2=tasks["rate_1"])


def test_clear_arms_are_on_one_side_of_chance_unless_they_are_coupled():
    tasks = illustrations.clear_tasks(np.random.default_rng(0))
    first, second = tasks["rate_1"] - 0.5, tasks["rate_2"] - 0.5
    assert min(first.abs().min(), second.abs().min()) >= illustrations.CLEAR
    assert ((first * second > 0) == (tasks["condition"] == "independent")).all()


def test_the_trial_of_certainty_is_counted_within_each_block():
    trials = pd.DataFrame(
        {
            "participant": "p",
            "condition": ["coupled"] * 3 + ["independent"] * 3,
            "log_odds_after": [-5, 1, 2, 0, -3, -1],
        }
    )
    assert certainty.trials_until_sure(trials).loc["p"].tolist() == [np.inf, 2]


@pytest.mark.parametrize(
    ("draw", "expected"),
    [(illustrations.clear_tasks, "replicated"), (looking_coupled, "not replicated")],
)
def test_independence_is_easier_only_if_the_arms_show_it(draw, expected):
    found = certainty.sooner_if_independent(planned(draw))
    assert verdict("independence_easier", {"independence_easier": found}) == expected


@pytest.mark.parametrize(
    ("draw", "quick", "slow"),
    [
        (looking_coupled, "coupling", "independence"),
        (looking_independent, "independence", "coupling"),
    ],
)
def test_a_structure_is_learnt_quickly_only_if_the_arms_show_it(draw, quick, slow):
    def sixteen_each(rng):
        return pd.concat([draw(rng) for _ in range(4)], ignore_index=True).assign(length=20)

    found = certainty.learnt_quickly(planned(sixteen_each))
    assert verdict(f"{quick}_learnt_quickly", found) == "replicated"
    assert verdict(f"{slow}_learnt_quickly", found) == "not replicated"


@pytest.mark.parametrize(("stopping", "expected"), [(0.02, "replicated"), (0.7, "not replicated")])
def test_the_prior_is_swamped_only_if_tasks_are_long_enough_to_tell(stopping, expected):
    trials = at_random(partial(machines.draw_tasks, BanditDesign(tasks=16, stopping=stopping)))
    ends = certainty.by_task(trials, 0)
    assert verdict("prior_swamped", certainty.swamped(ends)) == expected
    curves = certainty.curves(ends)
    assert set(curves["task"]) == set(range(1, 17))
    assert set(curves["agents"]) == {AGENTS}
