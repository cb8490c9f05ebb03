"""Choices among arms are measured only as every task's are, in analysis/agents.py."""

import pandas as pd

STATISTICS: dict[str, str] = {}


def with_measures(trials: pd.DataFrame, round_keys: list[str]) -> pd.DataFrame:
    return trials
