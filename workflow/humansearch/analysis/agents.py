"""Agents beside the people whose rounds they played."""

import pandas as pd

from humansearch.analysis import statistics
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


def checks_of(task: Task, people: pd.DataFrame, agents: pd.DataFrame) -> pd.DataFrame:
    """From each side's `choices_of`, a row for each measure: both means, and their difference with
    its 95% interval. Each person counts once, and is paired with their own agent."""
    labels = {
        "reward": "Mean reward",
        "switch": "Share of choices that differ from the last",
        **task_module(task, "measures").STATISTICS,
        "stay_after_win": "Share of stays after a high reward",
        "stay_after_loss": "Share of stays after a low reward",
    }
    means = [side.groupby("participant")[list(labels)].mean() for side in (people, agents)]
    rows = []
    for name, label in labels.items():
        pairs = pd.DataFrame({"people": means[0][name], "agents": means[1][name]}).dropna()
        gap = statistics.mean(pairs["agents"] - pairs["people"])
        rows.append((name, len(pairs), *pairs.mean(), gap.value, gap.low, gap.high, label))
    columns = ["statistic", "pairs", "people", "agents", "difference", "low", "high", "label"]
    return pd.DataFrame(rows, columns=columns)
