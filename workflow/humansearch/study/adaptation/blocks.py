"""The analyses of thesis 6.2, for any dataset whose trials have a `block`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import combinations

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.analysis.regression import slopes
from humansearch.analysis.search import ROUND
from humansearch.analysis.verdicts import SIGNIFICANCE

# What is tested, on which group or pair of groups, and the result.
Finding = tuple[str, str, Measure]


def annotate(choices: pd.DataFrame, grids: pd.DataFrame, features: Sequence[str]) -> pd.DataFrame:
    """Adds each grid's place in its block, and each step's length in every feature, less chance.

    As with steps in space, only those to a new tile count, and chance is any other tile.
    """
    rounds = choices.groupby(["participant", "block"])["round"]
    table = choices.assign(
        grid=rounds.rank(method="dense").astype(int),
        longer=choices["step"] - choices["chance_step"],
    )
    for name in features:
        tiles = grids[[*ROUND, "x", "y"]].assign(
            value=grids[name], chance=grids.groupby(ROUND)[name].transform(_mean_gaps)
        )
        visited = table[[*ROUND, "x", "y"]].merge(tiles, how="left").set_index(table.index)
        before = visited.groupby(ROUND)[["value", "chance"]].shift()
        longer = (visited["value"] - before["value"]).abs() - before["chance"]
        table[f"longer_{name}"] = longer.where(table["new"] & (before["chance"] > 0))
    return table[~table["revealed"]]


def _mean_gaps(values: pd.Series) -> np.ndarray:
    array = values.to_numpy()
    return np.abs(array[:, None] - array).sum(axis=1) / (len(array) - 1)


def findings(choices: pd.DataFrame, bootstrap: statistics.Bootstrap) -> pd.DataFrame:
    """`choices` are annotated, and name each person's `cluster`. Transfer is the difference
    between a condition and the control, on the same block."""
    rows = []
    for block, in_block in choices.groupby("block", sort=False):
        steps = list(in_block.filter(regex="^longer"))
        by_person = in_block.groupby(["participant", "condition"])
        people = by_person[["score", "new", *steps]].mean().join(by_person["cluster"].first())
        people = people.reset_index()
        found = [
            *_within(in_block, people, bootstrap),
            *_between(people, bootstrap),
            *_by_type(people),
        ]
        for analysis, group, measure in found:
            rows.append({"block": block, "analysis": analysis, "group": group} | asdict(measure))
    return pd.DataFrame(rows).rename(columns={"text": "result"})


def _within(
    choices: pd.DataFrame, people: pd.DataFrame, bootstrap: statistics.Bootstrap
) -> Iterator[Finding]:
    for condition, group in people.groupby("condition"):
        name = str(condition)
        yield "Score", name, bootstrap.median(group["score"])
        trends = slopes(choices[choices["condition"] == condition], "score", ["grid", "trial"])
        yield "Progress from grid to grid", name, trends["grid"]
        yield "Progress from choice to choice", name, trends["trial"]
        for column in group.filter(regex="^longer").dropna(axis="columns", how="all"):
            space = str(column).partition("_")[2] or "location"
            yield f"Step in {space}, less chance", name, statistics.paired_t(group[column].dropna())


def _between(people: pd.DataFrame, bootstrap: statistics.Bootstrap) -> Iterator[Finding]:
    for (first, one), (second, other) in combinations(people.groupby("condition"), 2):
        pair = f"{first} − {second}"
        yield "Median score", pair, bootstrap.medians_apart(one["score"], other["score"])
        yield "Mean score", pair, statistics.student_t(one["score"], other["score"])
        steps = (each["longer"].dropna() for each in (one, other))
        yield "Step in location", pair, statistics.student_t(*steps)


def _by_type(people: pd.DataFrame) -> Iterator[Finding]:
    for condition, group in people.groupby("condition"):
        for column, analysis in (("score", "Score by type"), ("new", "New tiles by type")):
            yield analysis, str(condition), _anova(dict(list(group.groupby("cluster")[column])))


def _anova(samples: dict) -> Measure:
    """With the pairs that Tukey's test tells apart. A type with one member cannot be tested."""
    alone = [name for name, sample in samples.items() if len(sample) < 2]
    samples = {name: sample for name, sample in samples.items() if name not in alone}
    test = statistics.anova(list(samples.values()))
    if not test.reliable:
        return test
    notes = [
        f"{first} > {second}"
        for (first, second), gap in statistics.tukey(samples).items()
        if gap.value > 0 and gap.p < SIGNIFICANCE
    ]
    notes += [f"one {name} left out" for name in alone]
    return replace(test, text="; ".join([test.text, *notes]))
