"""The thesis's exclusion rules, for a study whose grids are not known."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from humansearch.analysis.search import exclusions


def by_thesis_rules(
    trials: pd.DataFrame, task: Mapping[str, Any], fewest_tiles: int
) -> pd.DataFrame:
    """The task's reward centre stands for what chance would earn."""
    earned = trials[~trials["revealed"]].groupby("participant", as_index=False)["reward"]
    people = earned.agg(mean_reward="mean").assign(accumulates=True)
    grids = people[["participant"]].assign(reward=float(task["reward_centre"]), stand_in=True)
    found = exclusions(trials, people, grids, fewest_tiles)
    return found.assign(reason=found["reason"] + " (" + found.pop("detail") + ")")
