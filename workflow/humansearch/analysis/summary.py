"""The report's own tables."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from humansearch.analysis.statistics import number, with_interval

Tables = Mapping[str, pd.DataFrame]


def in_words(column: object) -> str:
    """A parameter's name. A θ and its share of all the weights are different quantities."""
    kind, _, rest = str(column).partition("_")
    named = {"theta": f"θ for {rest}", "weight": f"share of weight on {rest}"}
    text = named.get(kind, str(column)) if rest else kind
    for code, words in {
        "length_scale": "length-scale",
        "held_out": "held-out",
        "pseudo_r2": "pseudo-R²",
        "_": " ",
    }.items():
        text = text.replace(code, words)
    return text


def figure_index(entries: Sequence[Mapping[str, Any]], drawn: Mapping[str, Path]) -> pd.DataFrame:
    """A picture that holds only the reason why there is none counts as not drawn."""
    rows = []
    for entry in entries:
        row = {
            **entry,
            "drawn": False,
            "path": None,
            "reason": entry["reason"] or "Its dataset was not run.",
        }
        if path := drawn.get(entry["key"]):
            with Image.open(path) as image:
                row["reason"], (row["width"], row["height"]) = image.info.get("Comment"), image.size
            row |= {} if row["reason"] else {"drawn": True, "path": path.as_posix()}
        rows.append(row)
    return pd.DataFrame(rows)


def samples(
    people: Tables, exclusions: Tables, set_aside: Tables, names: Mapping[str, str]
) -> pd.DataFrame:
    def listed(table: pd.DataFrame) -> str:
        reasons = table.groupby("reason")["participant"].agg(", ".join)
        return "; ".join(f"{reason}: {ids}" for reason, ids in reasons.items()) or "nobody"

    return pd.DataFrame(
        {
            "Dataset": names[dataset],
            "Its folder": dataset,
            "Participants": len(table),
            "Choices": table["n_choices"].sum(),
            "Left out": listed(exclusions[dataset]),
            "Also left out by the thesis's rules": listed(set_aside[dataset])
            if dataset in set_aside
            else "",
        }
        for dataset, table in people.items()
    )


def fit_checks(fitted: Tables) -> pd.DataFrame:
    def who(rows: pd.DataFrame) -> str:
        return ", ".join(rows["participant"].unique()) or "nobody"

    rows = []
    for path, fits in fitted.items():
        at_random = who(fits[fits["random"]]) if "random" in fits else ""
        rows.append(
            (path, len(fits), fits["at_bound"].sum(), who(fits[~fits["converged"]]), at_random)
        )
    return pd.DataFrame(
        rows, columns=["Table", "Fits", "At a bound", "Not converged", "Chose at random"]
    )


def for_reading(table: pd.DataFrame, labels: Mapping[str, str]) -> pd.DataFrame:
    """Rounded numbers, and headings in words."""

    def cell(value: Any) -> str:
        if not isinstance(value, float):
            return str(value)
        if pd.isna(value):
            return ""
        return f"{value:,.1f}".removesuffix(".0") if abs(value) >= 100 else number(value)

    def heading(column: str) -> str:
        if column in labels:
            return labels[column]
        words = column.replace("_", " ").replace("nll", "NLL").replace("r2", "R²")
        return words if words[:1] == "θ" or words == "t-test" else words[:1].upper() + words[1:]

    return table.map(cell).rename(columns=heading)


def estimate(value: float, low: float, high: float) -> str:
    """A number as text, with its interval if it has one."""
    if np.isnan(value):
        return ""
    return number(value) if np.isnan(low) else with_interval(value, low, high)


def intervals(rows: pd.DataFrame, column: str, prefix: str = "") -> pd.Series:
    """Each row's `column` as an `estimate`, between its columns `prefix`low and `prefix`high."""
    values = rows[[column, f"{prefix}low", f"{prefix}high"]].to_numpy(float)
    return pd.Series([estimate(*row) for row in values], rows.index, dtype=str)
