"""The tables of a lab's report."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.analysis import statistics, summary
from humansearch.analysis.comparison import Tables, held_out_r2
from humansearch.analysis.summary import in_words
from humansearch.io.trials import fit_keys
from humansearch.lab.report import scales
from humansearch.settings.data import USED, Used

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


def fit_names(table: pd.DataFrame, within: str) -> pd.Series:
    """Whose fit each row is about, such as "7", or "7 in spatial"."""
    return table["participant"] + " in " + table[within] if within else table["participant"]


def with_conditions(fits: pd.DataFrame, trials: pd.DataFrame, within: str) -> pd.DataFrame:
    """With the condition of each fit's trials. One that spans several names them all."""
    if "condition" in fits:
        return fits
    keys = fit_keys(within)
    met = trials.drop_duplicates([*keys, "condition"]).sort_values("condition")
    return fits.join(met.groupby(keys)["condition"].agg(" and ".join), on=keys)


def with_bounds(rows: pd.DataFrame, fits: pd.DataFrame, within: str) -> pd.DataFrame:
    """With `at_bound`: whether the fit of each row's person and parameter is at a bound."""
    keys = fit_keys(within)
    hits = rows[keys].merge(fits, how="left")["bounds_hit"].fillna("")
    return rows.assign(
        at_bound=[name in hit.split() for name, hit in zip(rows["parameter"], hits, strict=True)]
    )


def people(intervals: pd.DataFrame, fits: pd.DataFrame, within: str) -> pd.DataFrame:
    """A row for each fit: its estimates with intervals, and how well it fits."""
    keys = fit_keys(within)
    texts = summary.intervals(intervals, "estimate") + np.where(intervals["at_bound"], AT_BOUND, "")
    wide = intervals.assign(text=texts).pivot(index=keys, columns="parameter", values="text")
    wide = wide[intervals["parameter"].unique()].rename(columns=in_words)
    headings = {"n_choices": "choices", "pseudo_r2": "pseudo-R²"}
    return fits[[*keys, *headings]].rename(columns=headings).join(wide, on=keys)


def scores(crossval: Tables, labels: Mapping[str, str]) -> pd.DataFrame:
    """Each model's held-out score, the best first, and its gap from the best."""
    r2 = held_out_r2(crossval).astype(float)
    if r2.empty:
        return pd.DataFrame()
    best, *others = order = r2.mean().sort_values(ascending=False).index
    return pd.DataFrame(
        {
            "model": order.map(labels),
            "mean held-out pseudo-R²": [_mean(r2[name]) for name in order],
            "less the best model's": ["", *(_mean(r2[name] - r2[best]) for name in others)],
        }
    )


def recovery(pairs: pd.DataFrame, within: str = "") -> pd.Series:
    """Kendall's τ for each parameter, from pairs `with_bounds`. There is none if hardly anybody is
    off its bounds. With a factor `within` people it is the mean of the levels' τ, since a
    difference between levels would pass for an order of people."""
    if within:
        by_level = [recovery(rows) for _, rows in pairs.groupby(within)]
        return pd.concat(by_level, axis="columns").mean(axis="columns")
    sides = ["generating", "recovered"]
    taus = {}
    for name, rows in pairs.dropna(subset=sides).groupby("parameter", sort=False):
        tau = statistics.kendall(*(scales.rounded(rows[side]) for side in sides)).value
        taus[name] = tau if (~rows["at_bound"]).sum() > 1 else np.nan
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


def _mean(values: pd.Series) -> str:
    found = statistics.mean(values)
    return summary.estimate(found.value, found.low, found.high)
