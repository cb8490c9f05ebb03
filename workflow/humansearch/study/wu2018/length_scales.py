"""What the fitted length-scales say (thesis 5.4)."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, resting_on
from humansearch.analysis.statistics import Bootstrap


def free_scale_measures(
    fixed: pd.DataFrame, free: pd.DataFrame, bootstrap: Bootstrap
) -> dict[str, Measure]:
    people = free.merge(fixed[["participant", "aic"]], on="participant", suffixes=("", "_fixed"))
    people["gain"] = people["aic_fixed"] - people["aic"]
    # With no weight on either of the GP's components, the length-scale is arbitrary.
    uses_gp = people.filter(regex="^theta_(reward|uncertainty)$").any(axis="columns")
    people["length_scale"] = people["length_scale"].where(uses_gp)

    found = {}
    for suffix, group in statistics.by_condition(people):
        found[f"length_scale{suffix}"] = statistics.mean(group["length_scale"])
        found[f"aic_gain{suffix}"] = bootstrap.median(group["gain"])
    for suffix, first, second in statistics.condition_pairs(people, "length_scale"):
        found[f"length_scale_t{suffix}"] = statistics.student_t(first, second)
        found[f"length_scale_u{suffix}"] = bootstrap.medians_apart(first, second)
    for suffix, first, second in statistics.condition_pairs(people, "gain"):
        found[f"aic_gain_u{suffix}"] = bootstrap.medians_apart(first, second)
    return resting_on(found, fixed, free)


def fold_scale_measures(
    model: str, folds: pd.DataFrame, bootstrap: Bootstrap
) -> dict[str, Measure]:
    """Length-scales from the longest rounds' folds. Medians, since one fold can run to a bound."""
    longest = folds[folds["n_choices"] == folds["n_choices"].max()]
    people = longest.groupby(["participant", "condition"], as_index=False)["length_scale"].median()
    found = {}
    for suffix, first, second in statistics.condition_pairs(people, "length_scale"):
        found[f"fold_length_scale_t.{model}{suffix}"] = statistics.student_t(first, second)
        found[f"fold_length_scale_u.{model}{suffix}"] = bootstrap.medians_apart(first, second)
    return resting_on(found, longest)
