"""Whom a figure shows. Examples are picked by a stated rule, never by eye."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

# Each column's wanted value, or a list of them.
Where = Mapping[str, Any]
# `where`; and optionally `by`, a column, with the `quantile` of it to pick.
Pick = Mapping[str, Any]


def _as_list(wanted: Any) -> list:
    return wanted if isinstance(wanted, list) else [wanted]


def matching(people: pd.DataFrame, where: Where | None) -> pd.DataFrame:
    """The rows that have a wanted value in each column of `where`."""
    for column, wanted in (where or {}).items():
        people = people[people[column].isin(_as_list(wanted))]
    return people


def described(where: Where | None) -> str:
    """`where` in words, for a title."""
    words = {"accumulates": "told to accumulate"}
    text = "; ".join(
        words.get(column, f"{column} is {wanted}".replace("_", " "))
        if isinstance(wanted, bool)
        else ", ".join(_as_list(wanted))
        for column, wanted in (where or {}).items()
    )
    return text[:1].upper() + text[1:]


def picked(people: pd.DataFrame, picks: Sequence[Pick]) -> pd.DataFrame:
    """One person for each pick, from a condition not yet shown if it is `apart` and can be."""
    rows: list[int] = []
    for pick in picks:
        left = matching(people.drop(index=rows), pick["where"])
        if "by" in pick:
            left = left.dropna(subset=pick["by"]).sort_values(pick["by"], kind="stable")
        elsewhere = left[~left["condition"].isin(people.loc[rows, "condition"])]
        left = elsewhere if pick.get("apart") and not elsewhere.empty else left
        if not left.empty:
            rows.append(left.index[round(pick.get("quantile", 0) * (len(left) - 1))])
    return people.loc[rows]
