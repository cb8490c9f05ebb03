"""Each choice's measures of behaviour, on which agents are set beside people."""

import pandas as pd

from humansearch.tasks.settings import task_module
from humansearch.tasks.task import Task


def choices_of(task: Task, trials: pd.DataFrame) -> pd.DataFrame:
    """A row for each choice of the `trials`, with its measures of behaviour. Its `trial` counts
    the round's choices, and a high reward is one above the centre of the task's scale."""
    round_keys = task.round_keys
    trials = trials.sort_values(["round", "trial"], kind="stable")
    rounds = trials.groupby(round_keys)
    moves = rounds[list(task.choice_columns)].diff()
    switch = moves.abs().sum(axis="columns", skipna=False).clip(upper=1)
    last_reward = rounds["reward"].shift()
    choices = task_module(task, "measures").with_measures(trials, round_keys)
    choices = choices.assign(
        switch=switch,
        stay_after_win=(1 - switch).where(last_reward > task.units[0]),
        stay_after_loss=(1 - switch).where(last_reward <= task.units[0]),
    )
    if "revealed" in choices:
        choices = choices[~choices["revealed"]]
    return choices.assign(trial=choices.groupby(round_keys).cumcount() + 1)
