"""The raw file of Wu et al. (2018), Experiment 2, as a trial table."""

import json
import re
from pathlib import Path

import pandas as pd

from humansearch.errors import StudyError
from humansearch.study.datasets.public_csv import read_columns

COLUMNS = ["id", "scenario", "kernel", "searchhistory", "end"]
GOALS = {"0": "accumulate", "1": "find_maximum"}
CONDITIONS = {"0": "rough", "1": "smooth"}
UNFINISHED = "NULL"


def read(path: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The finishers' trials, and the people left out with the reason."""
    rows, unfinished = [], []
    for line, person in read_columns(path, COLUMNS).to_dict("index").items():
        if person["searchhistory"] == UNFINISHED:
            unfinished.append(person["id"])
            continue
        try:
            rows += _trials_of(person)
        except (ValueError, KeyError, TypeError) as error:
            raise StudyError(
                f"{path}, row {line}: the record is cut off or damaged ({error})."
            ) from None
    return pd.DataFrame(rows), pd.DataFrame({"participant": unfinished, "reason": "did not finish"})


def _trials_of(person: dict[str, str]) -> list[dict[str, object]]:
    # The last field of a row: if it is whole, nothing before it was cut off.
    if not re.search(r"\d:\d\d(:\d\d)?$", person["end"]):
        raise ValueError(f"its end time reads {person['end']!r}")
    for column, codes in (("scenario", GOALS), ("kernel", CONDITIONS)):
        if person[column] not in codes:
            raise ValueError(f"its {column} reads {person[column]!r}, not 0 or 1")
    history = json.loads(person["searchhistory"])
    rounds = zip(history["xcollect"], history["ycollect"], history["zcollect"], strict=True)
    return [
        {
            "participant": person["id"],
            "round": round_number,
            "trial": trial,
            "x": x,
            "y": y,
            "reward": float(reward),
            "revealed": trial == 0,
            "condition": CONDITIONS[person["kernel"]],
            "goal": GOALS[person["scenario"]],
            "horizon": len(xs) - 1,
        }
        for round_number, (xs, ys, rewards) in enumerate(rounds, start=1)
        for trial, (x, y, reward) in enumerate(zip(xs, ys, rewards, strict=True))
    ]
