"""What the fitted length-scales say (thesis 5.4)."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, prefixed, resting_on
from humansearch.analysis.statistics import Bootstrap, between_conditions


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
    for name, test in (("t", statistics.student_t), ("u", bootstrap.medians_apart)):
        found |= prefixed(f"length_scale_{name}", between_conditions(test, people, "length_scale"))
    found |= prefixed("aic_gain_u", between_conditions(bootstrap.medians_apart, people, "gain"))
    return resting_on(found, fixed, free)


def fold_scale_measures(
    model: str, folds: pd.DataFrame, bootstrap: Bootstrap
) -> dict[str, Measure]:
    """Length-scales from the longest rounds' folds. Medians, since one fold can run to a bound."""
    longest = folds[folds["n_choices"] == folds["n_choices"].max()]
    people = longest.groupby(["participant", "condition"], as_index=False)["length_scale"].median()
    found: dict[str, Measure] = {}
    for name, test in (("t", statistics.student_t), ("u", bootstrap.medians_apart)):
        apart = between_conditions(test, people, "length_scale")
        found |= prefixed(f"fold_length_scale_{name}.{model}", apart)
    return resting_on(found, longest)
