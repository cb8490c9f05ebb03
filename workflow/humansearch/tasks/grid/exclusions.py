"""The thesis's two rules for leaving a person out."""

import pandas as pd


def exclusions(
    trials: pd.DataFrame, earned: pd.Series, chance: pd.Series, fewest_tiles: int
) -> pd.DataFrame:
    """The `reason` and `detail` for those of `earned` who fail a rule, under the same index.

    `earned` is each one's mean reward, and `chance` what random choices would have earned, or NaN
    where that rule does not apply. Both are indexed by columns of the trials, such as participant.
    """
    keys = earned.index.names
    made = trials[~trials["revealed"]]
    tiles = made.drop_duplicates([*keys, "round", "x", "y"]).groupby([*keys, "round"]).size()
    idle = (tiles < fewest_tiles).groupby(keys).agg(["sum", "size"])
    failures = {}
    for who, mean in earned.items():
        stuck, rounds = idle.loc[who]
        if stuck > rounds / 2:
            reason = f"fewer than {fewest_tiles} different tiles in most rounds"
            failures[who] = reason, f"{stuck} of {rounds} rounds"
        elif mean < chance[who]:
            detail = f"mean reward {mean:.1f}, chance {chance[who]:.1f}"
            failures[who] = "earned less than chance", detail
    index = earned.index[earned.index.isin(list(failures))]
    return pd.DataFrame(list(failures.values()), index, ["reason", "detail"], dtype=str)
