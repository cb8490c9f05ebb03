"""The trial table that every bandit dataset becomes."""

import pandas as pd
import pandera.pandas as pa

from humansearch.errors import StudyError
from humansearch.io.trials import LONGEST_TASK
from humansearch.study.datasets.validation import check_columns


def validate(trials: pd.DataFrame, origin: str) -> None:
    rate = pa.Column(float, pa.Check.between(0, 1, error="0 to 1"), nullable=True, required=False)
    columns = {
        "arm": pa.Column(int, pa.Check.isin([1, 2], error="1 or 2")),
        "reward": pa.Column(int, pa.Check.isin([0, 1], error="0 or 1")),
        "condition": pa.Column(str),
        "rate_1": rate,
        "rate_2": rate,
    }
    check_columns(trials, columns, origin)
    lengths = trials.groupby(["participant", "round"]).size()
    if lengths.max() > LONGEST_TASK:
        participant, number = lengths.idxmax()
        raise StudyError(
            f"{origin}: participant {participant}, round {number} has {lengths.max():,} trials, "
            f"and the limit is {LONGEST_TASK:,}. Check that `round` numbers the tasks."
        )
