"""Agents beside the people whose rounds they played."""

import numpy as np
import pandas as pd

from humansearch.analysis import statistics

ROUND = ["participant", "round"]
STATISTICS = {
    "reward": "Mean reward",
    "switch": "Share of choices that differ from the last",
    "repeat": "Share of choices that return to a known tile",
    "step": "Step length, in tiles",
    "stay_after_win": "Share of stays after a high reward",
    "stay_after_loss": "Share of stays after a low reward",
}


def choices_of(trials: pd.DataFrame, centre: float) -> pd.DataFrame:
    """A row for each choice, whose `trial` counts the round's choices. A step is a Manhattan
    distance, and a high reward is above the `centre`."""
    trials = trials.sort_values(["round", "trial"], kind="stable")
    places = ["arm"] if "arm" in trials else ["x", "y"]
    before = trials.groupby(ROUND)[[*places, "reward"]].shift()
    step = (trials[places] - before[places]).abs().sum(axis="columns", skipna=False)
    switch = np.sign(step)
    found = trials.assign(
        switch=switch,
        stay_after_win=(1 - switch).where(before["reward"] > centre),
        stay_after_loss=(1 - switch).where(before["reward"] <= centre),
    )
    if "x" in trials:
        found = found.assign(step=step, repeat=1.0 * trials.duplicated([*ROUND, *places]))
    found = found[~found["revealed"]] if "revealed" in found else found
    return found.assign(trial=found.groupby(ROUND).cumcount() + 1)


def compared(people: pd.DataFrame, agents: pd.DataFrame) -> pd.DataFrame:
    """From each side's choices. Each person is paired with their own agent."""
    names = [name for name in STATISTICS if name in people]
    own, twins = (side.groupby("participant")[names].mean() for side in (people, agents))
    rows = []
    for name in names:
        both = pd.concat(
            [own[name], twins[name]], axis="columns", keys=["people", "agents"]
        ).dropna()
        gap = statistics.mean(both["agents"] - both["people"])
        rows.append((name, len(both), *both.mean(), gap.value, gap.low, gap.high))
    return pd.DataFrame(
        rows, columns=["statistic", "pairs", "people", "agents", "difference", "low", "high"]
    )
