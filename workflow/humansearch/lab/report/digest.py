"""The tables of a lab's report."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.analysis import statistics, summary
from humansearch.analysis.comparison import Tables, held_out_r2
from humansearch.analysis.selection import HELD_OUT
from humansearch.analysis.statistics import number, with_interval
from humansearch.analysis.summary import in_words
from humansearch.lab.report import scales
from humansearch.settings.data import USED, Sample, Used

AT_BOUND = " †"


def sample(trials: pd.DataFrame, within: str) -> pd.DataFrame:
    choices = trials[~trials["revealed"]] if "revealed" in trials else trials
    groups = [*dict.fromkeys(filter(None, ["condition", within]))]
    people = choices.groupby([*groups, "participant"]).agg(
        rounds=("round", "nunique"), choices=("reward", "size"), reward=("reward", "mean")
    )
    return (
        people.groupby(groups)
        .agg(
            participants=("rounds", "size"),
            median_rounds=("rounds", "median"),
            median_choices=("choices", "median"),
            mean_reward=("reward", "mean"),
            spread_between_people=("reward", "std"),
        )
        .reset_index()
    )


def used(values: Mapping[str, Used]) -> pd.DataFrame:
    rows = [(USED[name], each.in_words, each.origin) for name, each in values.items()]
    return pd.DataFrame(rows, columns=["setting", "value", "where it came from"])


def selection(table: pd.DataFrame, bandit: bool) -> pd.DataFrame:
    return table if bandit else table.replace({"criterion": {HELD_OUT: "Last round held out"}})


def with_bounds(intervals: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    hit = intervals["participant"].map(fits.set_index("participant")["bounds_hit"]).fillna("")
    return intervals.assign(
        at_bound=[
            name in own.split() for name, own in zip(intervals["parameter"], hit, strict=True)
        ]
    )


def people(intervals: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """A row for each unit: its estimates with intervals, and how well the model fits it."""
    texts = summary.intervals(intervals, "estimate") + np.where(intervals["at_bound"], AT_BOUND, "")
    wide = intervals.assign(text=texts).pivot(
        index="participant", columns="parameter", values="text"
    )
    wide = wide[intervals["parameter"].unique()].rename(columns=in_words)
    own = fits[["participant", "n_choices", "pseudo_r2"]].rename(
        columns={"n_choices": "choices", "pseudo_r2": "pseudo-R²"}
    )
    return own.join(wide, on="participant")


def scores(crossval: Tables, labels: Mapping[str, str]) -> pd.DataFrame:
    """Each model's held-out score, the best first, and its gap from the best."""
    r2 = held_out_r2(crossval).astype(float)
    order = r2.mean().sort_values(ascending=False).index
    rows = [
        (labels[name], *(_estimate(own) for own in (r2[name], r2[name] - r2[order[0]])))
        for name in (order if len(r2) else ())
    ]
    table = pd.DataFrame(
        rows, columns=["model", "mean held-out pseudo-R²", "less the best model's"]
    )
    table.iloc[:1, 2] = ""
    return table


def recovery(pairs: pd.DataFrame, fits: pd.DataFrame) -> pd.Series:
    """Kendall's τ for each parameter. There is none if hardly anybody is off its bounds."""
    pairs, taus = with_bounds(pairs, fits).dropna(subset=["generating", "recovered"]), {}
    for name, own in pairs.groupby("parameter", sort=False):
        sides = own[["generating", "recovered"]].apply(scales.rounded)
        free = (~own["at_bound"]).sum() > 1
        taus[name] = (
            statistics.kendall(sides["generating"], sides["recovered"]).value if free else np.nan
        )
    return pd.Series(taus, dtype=float)


def contrasts(rows: pd.DataFrame) -> pd.DataFrame:
    among = rows["among"].map(lambda level: "" if pd.isna(level) else f", in {level}")
    table = pd.DataFrame(
        {
            "comparison": rows["second"] + " less " + rows["first"] + among.astype(str),
            "of": np.where(rows["scale"] == "log", "log ", "") + rows["parameter"].map(in_words),
            "people": rows["people"],
            "difference": summary.intervals(rows, "difference"),
            "t-test": rows["p"].map(statistics.p_value, na_action="ignore"),
            "rank test": rows["rank_p"].map(statistics.p_value, na_action="ignore"),
            "correlation of the levels": summary.intervals(rows, "correlation", "correlation_"),
        }
    )
    return table if (rows["kind"] == "within").any() else table.iloc[:, :-1]


def pooled_contrasts(population: pd.DataFrame) -> pd.DataFrame:
    across = (population["kind"] == "correlation") & ~population["parameter"].str.contains(" with ")
    rows = population[
        ((population["kind"] == "effect") | across)
        & ~population["parameter"].str.startswith("weight_")
    ]
    return pd.DataFrame(
        {
            "model": rows["label"] + np.where(rows["reliable"], "", " (UNRELIABLE)"),
            "comparison": np.where(rows["kind"] == "effect", "", "correlation of ") + rows["group"],
            "of": rows["parameter"].map(in_words),
            "estimate": summary.intervals(rows, "mean"),
            "probability above zero": rows["above_zero"].round(3),
        }
    )


def checks(table: pd.DataFrame) -> pd.DataFrame:
    shown = table[["label", "people", "agents"]].set_axis(
        ["statistic", "participants", "simulated agents"], axis="columns"
    )
    return shown.assign(agents_less_participants=summary.intervals(table, "difference"))


def games(sample: Sample, given: bool, trials: pd.DataFrame) -> str:
    """What the agents met."""
    if given:
        return f"They met the {'reward schedules' if sample.is_bandit else 'grids'} of your table."
    if not sample.is_bandit:
        return (
            "Their grids were fresh draws from the Gaussian process, and not your own, so their "
            "rewards need not match your participants'. Give the true ones with --grids."
        )
    if (
        trials.reindex(columns=[f"rate_{arm + 1}" for arm in range(sample.bandit.arms)])
        .notna()
        .all(axis=None)
    ):
        return "They met the true rates that your trials give."
    return (
        "What each arm pays was estimated from what that person saw, and held for the whole round. "
        "If it changed within a round, give the true schedule with --schedule."
    )


def _estimate(values: pd.Series) -> str:
    found = statistics.mean(values)
    return (
        number(found.value)
        if np.isnan(found.low)
        else with_interval(found.value, found.low, found.high)
    )
