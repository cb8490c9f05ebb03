"""How a model's fitted values are compared and drawn."""

import numpy as np
import pandas as pd

from humansearch.models.full import FullModel
from humansearch.models.interface import Parameter

SIGNIFICANT_DIGITS = 4


def logged(model: FullModel) -> list[str]:
    return [
        "temperature",
        *(name for name, each in model.parameters.items() if each.scale == "log"),
    ]


def rounded(values: pd.Series) -> pd.Series:
    """An optimiser's last digits are noise, which would rank people who all sit at a bound."""
    return values.map(lambda value: float(f"{value:.{SIGNIFICANT_DIGITS}g}"))


def span(parameter: Parameter) -> str:
    low, high = (
        np.format_float_positional(end, SIGNIFICANT_DIGITS, fractional=False, trim="-")
        for end in parameter[:2]
    )
    if low == "-inf":
        return "of any sign"
    return f"from {low} up" if high == "inf" else f"from {low} to {high}"
