"""The tables of a lab's report."""

import pandas as pd

from humansearch.analysis.statistics import with_interval


def sample(trials: pd.DataFrame) -> pd.DataFrame:
    choices = trials[~trials["revealed"]] if "revealed" in trials else trials
    people = choices.groupby(["condition", "participant"]).agg(
        rounds=("round", "nunique"), choices=("reward", "size"), reward=("reward", "mean")
    )
    return (
        people.groupby("condition")
        .agg(
            participants=("rounds", "size"),
            median_rounds=("rounds", "median"),
            median_choices=("choices", "median"),
            mean_reward=("reward", "mean"),
            spread_between_people=("reward", "std"),
        )
        .reset_index()
    )


def people(intervals: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """A row for each person: their estimates with intervals, and how well the model fits them."""
    texts = list(map(with_interval, *(intervals[name] for name in ("estimate", "low", "high"))))
    wide = intervals.assign(text=texts).pivot(
        index="participant", columns="parameter", values="text"
    )
    wide = wide[intervals["parameter"].unique()].rename(columns=lambda n: n.removeprefix("theta_"))
    return fits[["participant", "n_choices", "pseudo_r2"]].join(wide, on="participant")
