"""The columns of a public dataset's trials on a bandit."""

import pandera.pandas as pa

from humansearch.tasks.bandit.limits import LONGEST_ROUND
from humansearch.tasks.bandit.settings import Bandit


def columns(task: Bandit, conditions: list[str]) -> dict[str, pa.Column]:
    """Its conditions are whatever the file has."""
    rate = pa.Column(float, pa.Check.between(0, 1, error="0 to 1"), nullable=True, required=False)
    return {
        "trial": pa.Column(int, pa.Check.le(LONGEST_ROUND, error=f"at most {LONGEST_ROUND:,}")),
        "arm": pa.Column(int, pa.Check.between(1, task.arms, error=f"1 to {task.arms}")),
        "reward": pa.Column(int, pa.Check.isin([0, 1], error="0 or 1")),
        "condition": pa.Column(str),
        "rate_1": rate,
        "rate_2": rate,
    }
