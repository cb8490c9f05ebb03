"""Words for the codes that the study's tables use, so that no figure shows a code."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

# By column.
WORDS = {
    "condition": {f"E{number}": f"Experiment {number}" for number in range(1, 5)}
    | {
        "epsilon_greedy_0.5": "ε-greedy, ε = 0.5",
        "epsilon_greedy_0.3": "ε-greedy, ε = 0.3",
        "line_search": "line search",
        "gp_ucb": "GP-UCB",
    },
    "block": {"LU": "Location, one shade", "L": "Location, mixed shades", "B": "Brightness"},
}


def table_in_words(table: pd.DataFrame) -> pd.DataFrame:
    return table.replace({column: words for column, words in WORDS.items() if column in table})


def options_in_words(options: Any, column: str = "") -> Any:
    """A figure's options pick rows by these columns, so they must change with its tables."""
    if isinstance(options, Mapping):
        return {key: options_in_words(value, key) for key, value in options.items()}
    if isinstance(options, list):
        return [options_in_words(each, column) for each in options]
    return WORDS.get(column, {}).get(options, options)
