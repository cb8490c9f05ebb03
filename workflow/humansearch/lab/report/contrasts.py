"""Differences between levels within people, and between groups of people, in their separate
fits."""

from collections.abc import Collection, Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, lacking
from humansearch.settings.names import NO_LEVEL

# Past this, each group is set against the first alone.
MOST_PAIRED_GROUPS = 8
COLUMNS = (
    "kind factor first second among parameter scale people mean_first mean_second difference low "
    "high p rank_p correlation correlation_low correlation_high"
)


def contrasts(values: pd.DataFrame, within: str, logged: Collection[str]) -> pd.DataFrame:
    """`values` has a row for each person's each level, their `condition`, and the quantities. A
    difference is the second less the first. No row counts anybody twice."""
    rows = []
    for name in values.columns.drop(["participant", "condition", within], errors="ignore"):
        value = np.log(values[name]) if name in logged else values[name]
        known = values.assign(value=value).dropna(subset="value")
        marks = {"parameter": name, "scale": "log" if name in logged else "linear"}
        rows += [marks | row for row in (*_paired(known, within), *_between(known, within))]
    return pd.DataFrame(rows, columns=COLUMNS.split())


def _paired(values: pd.DataFrame, within: str) -> Iterator[dict]:
    if not within:
        return
    wide = values.pivot(index="participant", columns=within, values="value")
    for first, second in combinations(wide, 2):
        one, other = (level for _, level in wide[[first, second]].dropna().items())
        gaps = other - one
        varies = gaps.nunique() > 1
        test = statistics.paired_t(gaps) if varies else statistics.mean(gaps)
        alike = statistics.pearson(one, other)
        yield _row(first, second, one, other, test) | {
            "kind": "within",
            "factor": within,
            "people": len(gaps),
            "rank_p": statistics.signed_rank_p(gaps) if varies else np.nan,
            "correlation": alike.value,
            "correlation_low": alike.low,
            "correlation_high": alike.high,
        }


def _between(values: pd.DataFrame, within: str) -> Iterator[dict]:
    if within == "condition":
        return
    known = values[values["condition"] != NO_LEVEL]
    for level, rows in known.groupby(within) if within else [("", known)]:
        groups = dict(list(rows.groupby("condition")["value"]))
        pairs = list(combinations(groups, 2))
        if len(groups) > MOST_PAIRED_GROUPS:
            pairs = pairs[: len(groups) - 1]
        for first, second in pairs:
            one, other = groups[first], groups[second]
            varies = max(one.nunique(), other.nunique()) > 1
            test = statistics.student_t(other, one) if varies else lacking("Neither group varies.")
            yield _row(first, second, one, other, test) | {
                "kind": "between",
                "factor": "condition",
                "among": level,
                "people": len(one) + len(other),
                "rank_p": statistics.rank_sum_p(one, other) if varies else np.nan,
            }


def _row(first: str, second: str, one: pd.Series, other: pd.Series, test: Measure) -> dict:
    means = {"mean_first": one.mean(), "mean_second": other.mean()}
    gap = {"difference": other.mean() - one.mean(), "low": test.low, "high": test.high, "p": test.p}
    return {"first": first, "second": second} | means | gap
