"""What the fitted parameters say (thesis 5.3 and 5.4)."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, prefixed, resting_on
from humansearch.analysis.statistics import Bootstrap

# The thesis's "almost exclusively" (its group's mean is 0.99), and its least reward weight.
REWARD_ONLY_ABOVE = 0.9
REWARD_MATTERS_FROM = 0.16


def components_of(fits: pd.DataFrame) -> list[str]:
    """The components that a table of the general model's fits has weights for."""
    return [column.removeprefix("weight_") for column in fits.filter(regex="^weight_")]


def weight_measures(model: str, fits: pd.DataFrame, bootstrap: Bootstrap) -> dict[str, Measure]:
    """Someone who chose at random has no weights, and counts as using no component."""
    fits = fits.assign(reward_only=fits["weight_reward"] > REWARD_ONLY_ABOVE)
    found = {}
    for suffix, group in statistics.by_condition(fits):
        reward_matters = group["weight_reward"] >= REWARD_MATTERS_FROM
        found[f"random{suffix}"] = statistics.count(group["random"])
        found[f"reward_only{suffix}"] = statistics.count(group["reward_only"])
        found[f"reward_matters{suffix}"] = statistics.count(reward_matters)
        for name in components_of(fits):
            weight = group[f"weight_{name}"]
            found[f"uses.{name}{suffix}"] = statistics.count(weight > 0)
            found[f"avoids.{name}{suffix}"] = statistics.count(weight < 0)
            found[f"weight.{name}{suffix}"] = statistics.mean(weight)
            found[f"users_weight.{name}{suffix}"] = statistics.mean(weight[weight > 0])
            found[f"others_weight.{name}{suffix}"] = statistics.mean(weight[~group["reward_only"]])
    for name in components_of(fits):
        apart = statistics.between_conditions(bootstrap.means_apart, fits, f"weight_{name}")
        found |= prefixed(f"weight_u.{name}", apart)
    return resting_on(prefixed(model, found), fits)
