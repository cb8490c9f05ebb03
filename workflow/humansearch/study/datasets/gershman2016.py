"""The MATLAB files of Gershman (2016): people who played four games of a two-armed bandit."""

import zlib
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import loadmat, matlab

from humansearch.errors import StudyError
from humansearch.study.datasets.schulz2019 import NOBODY

FAULTS = (matlab.MatReadError, zlib.error, OSError, ValueError, KeyError, IndexError, TypeError)


def read(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The file has no ids, so people are numbered from 1 in its order."""
    try:
        people = loadmat(path, simplify_cells=True)["data"]
        trials = pd.concat(
            [_trials(record).assign(participant=str(n)) for n, record in enumerate(people, 1)],
            ignore_index=True,
        )
    except FAULTS as error:
        raise StudyError(f"{path} is cut off, or is not Gershman's file ({error}).") from None
    coupled = np.allclose(trials["rate_1"] + trials["rate_2"], 1)
    trials["condition"] = "coupled" if coupled else "uncoupled"
    trials["trial"] = trials.groupby(["participant", "round"]).cumcount() + 1
    columns = ["participant", "round", "trial", "arm", "reward", "condition", "rate_1", "rate_2"]
    return trials[columns], NOBODY


def _trials(record: dict) -> pd.DataFrame:
    table = pd.DataFrame({"round": record["block"], "arm": record["c"], "reward": record["r"]})
    return table.astype(int).assign(rate_1=record["prob"][:, 0], rate_2=record["prob"][:, 1])
