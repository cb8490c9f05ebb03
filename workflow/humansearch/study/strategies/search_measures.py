"""The statistics of thesis chapter 2."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.behaviour import EXPLORE_EXPLOIT, FULL_EXPLORE
from humansearch.analysis.measure import Measure, lacking, prefixed
from humansearch.analysis.regression import slopes
from humansearch.analysis.search import ROUND
from humansearch.study.strategies.included import of_people

STRATEGIES = (FULL_EXPLORE, EXPLORE_EXPLOIT)
NO_GRIDS = "The grids that people saw are not public, so their best tiles are unknown."
CONTRASTS = ("score", "explore_ratio", "step", "first_steps", "full_explore")


def score_slopes(choices: pd.DataFrame, people: pd.DataFrame) -> dict[str, Measure]:
    made = of_people(choices[~choices["revealed"]], people).rename(columns={"trial": "turn"})
    return prefixed("score_slope", slopes(made, "score", ["turn", "round"]))


def measures(choices: pd.DataFrame, people: pd.DataFrame) -> dict[str, Measure]:
    """All but the length of steps concern exploiting, so rest on those told to accumulate."""
    earners = people[people["accumulates"]]
    explorers, exploiters = (earners[earners["strategy"] == name] for name in STRATEGIES)
    found = {
        "step_less_chance": statistics.paired_t((people["step"] - people["chance_step"]).dropna()),
        "full_explore": statistics.count(earners["full_explore"]),
        "explore_score_r": statistics.pearson(earners["explore_ratio"], earners["score"]),
        "score_t.strategies": statistics.student_t(exploiters["score"], explorers["score"]),
    }
    groups = {"": earners, f".{FULL_EXPLORE}": explorers, f".{EXPLORE_EXPLOIT}": exploiters}
    maxima = prefixed("maximum_slope", _maximum_slopes(choices, earners))
    for suffix, group in groups.items():
        found |= {name + suffix: each for name, each in score_slopes(choices, group).items()}
        found[f"score{suffix}"] = statistics.mean(group["score"])
        found[f"adjacent{suffix}"] = statistics.mean(group["adjacent"])
        maxima[f"found_maximum{suffix}"] = statistics.mean(group["found_maximum"])
        maxima[f"maximum_less_chance{suffix}"] = statistics.paired_t(
            (group["found_maximum"] - group["chance_maximum"]).dropna()
        )
    if people["found_maximum"].isna().all():
        maxima = dict.fromkeys(maxima, lacking(NO_GRIDS))
    found |= maxima
    for column in CONTRASTS:
        test = statistics.fisher if column == "full_explore" else statistics.student_t
        found |= prefixed(f"contrast.{column}", statistics.between_conditions(test, people, column))
    return found


def _maximum_slopes(choices: pd.DataFrame, people: pd.DataFrame) -> dict[str, Measure]:
    rounds = choices[~choices["revealed"]].groupby(ROUND, as_index=False)["at_maximum"].max()
    rounds = rounds.dropna().merge(people[["participant", "full_explore"]])
    return slopes(rounds, "at_maximum", ["round", "full_explore"], logistic=True)
