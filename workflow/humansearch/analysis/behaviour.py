"""What people did, before any model (thesis 5.2)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.settings.search import FullExplore

FULL_EXPLORE = "Full-Explore"
EXPLORE_EXPLOIT = "Explore-Exploit"
# Columns of a trial table that describe the person, where a dataset has them.
PERSON_LABELS = ("goal", "agegroup", "true_type")


def describe_people(
    trials: pd.DataFrame,
    width: int,
    height: int,
    most_reselected: float,
    new_tiles_needed: Mapping[int, int],
) -> pd.DataFrame:
    """One row for each person.

    A person is Full-Explore if more than half of their rounds are. A round is, if it has the
    number of new tiles that `new_tiles_needed` gives for its length or, where that is silent,
    if at most the share `most_reselected` of its choices return to a known tile.
    """
    choices = annotate(trials, width, height).query("not revealed")
    rounds = choices.groupby(["participant", "round"])["new"].agg(["sum", "size"])
    needed = rounds["size"].map(new_tiles_needed)
    few_returns = (rounds["size"] - rounds["sum"]) / rounds["size"] <= most_reselected
    explored = (rounds["sum"] >= needed).where(needed.notna(), few_returns)

    people = choices.groupby("participant", sort=False).agg(
        condition=("condition", "first"),
        n_choices=("new", "size"),
        mean_reward=("reward", "mean"),
        explore_ratio=("new", "mean"),
        step=("step", "mean"),
        chance_step=("chance_step", "mean"),
    )
    labels = [column for column in PERSON_LABELS if column in choices]
    people = people.join(choices.groupby("participant")[labels].first())
    people["full_explore"] = explored.groupby("participant").mean() > 0.5
    people["strategy"] = np.where(people["full_explore"], FULL_EXPLORE, EXPLORE_EXPLOIT)
    return people.reset_index()


def describe_under(
    rule: FullExplore, width: int, height: int, trials: pd.DataFrame
) -> pd.DataFrame:
    needed = {each.choices: each.new_tiles for each in rule.new_tiles_needed}
    return describe_people(trials, width, height, rule.most_reselected, needed)


def annotate(trials: pd.DataFrame, width: int, height: int) -> pd.DataFrame:
    """Marks new tiles, with the Euclidean step to each and its mean over all other tiles."""
    new = ~trials.duplicated(["participant", "round", "x", "y"])
    previous = trials.groupby(["participant", "round"])[["x", "y"]].shift()
    step = np.hypot(trials["x"] - previous["x"], trials["y"] - previous["y"]).where(new)

    x, y = np.divmod(np.arange(width * height), height)
    to_others = np.hypot(x[:, None] - x, y[:, None] - y).sum(axis=1) / (len(x) - 1)
    chance = (previous["x"] * height + previous["y"]).map(pd.Series(to_others))
    return trials.assign(new=new, step=step, chance_step=chance.where(new))


def measures(people: pd.DataFrame) -> dict[str, Measure]:
    shorter = (people["step"] - people["chance_step"]).dropna()
    found = {"step_less_chance": statistics.paired_t(shorter)}
    for suffix, group in statistics.by_condition(people):
        found[f"full_explore{suffix}"] = statistics.count(group["full_explore"])
        found[f"reward{suffix}"] = statistics.mean(group["mean_reward"])
        found[f"step{suffix}"] = statistics.mean(group["step"])
    for name, column, test in [
        ("full_explore_fisher", "full_explore", statistics.fisher),
        ("reward_t", "mean_reward", statistics.student_t),
        ("step_t", "step", statistics.student_t),
    ]:
        for suffix, first, second in statistics.condition_pairs(people, column):
            found[name + suffix] = test(first, second)
    return found
