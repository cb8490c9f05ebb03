"""Parameters' names, numbers and tables, as text for a reader."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from humansearch.analysis.statistics import number, with_interval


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
