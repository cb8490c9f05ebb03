"""The thesis's exclusion rules, for a study whose grids are not known."""

import pandas as pd

from humansearch.analysis.search import exclusions


def by_thesis_rules(trials: pd.DataFrame, chance: float, fewest_tiles: int) -> pd.DataFrame:
    """`chance` is what choosing at random would earn."""
    earned = trials[~trials["revealed"]].groupby("participant", as_index=False)["reward"]
    people = earned.agg(mean_reward="mean").assign(accumulates=True)
    grids = people[["participant"]].assign(reward=chance, stand_in=True)
    found = exclusions(trials, people, grids, fewest_tiles)
    return found.assign(reason=found["reason"] + " (" + found.pop("detail") + ")")
