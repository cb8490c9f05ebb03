"""The report's tables of what was drawn, who was studied, and how the fits went."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image

from humansearch.analysis.comparison import Tables

FIGURE_COLUMNS = [
    *("source", "figure", "path", "data", "reason", "title", "dataset"),
    *("rule", "function", "command", "values"),
]
# The report draws this one for itself.
VERDICTS = {
    "source": "humansearch",
    "figure": "Summary",
    "title": "The verdicts",
    "data": "all",
    "dataset": "all",
    "rule": "report",
    "function": "workflow/humansearch/study/report/opening.py:verdict_bars",
}


def files_of(picture: Path) -> dict[str, str]:
    """A figure's PNG, its values, and the command that redraws them."""
    path = picture.as_posix()
    values = picture.with_suffix(".csv").as_posix()
    return {"path": path, "values": values, "command": f"snakemake -f {path}"}


def figure_index(entries: Sequence[Mapping[str, Any]], drawn: Mapping[str, Path]) -> pd.DataFrame:
    """A picture that holds only the reason why there is none counts as not drawn."""
    rows = []
    for entry in entries:
        row = {**entry, "drawn": False, "path": None, "values": None, "command": None}
        row["reason"] = entry["reason"] or "Its dataset was not run."
        if path := drawn.get(entry["key"]):
            with Image.open(path) as image:
                row["reason"] = image.info.get("Comment", "")
                row["width"], row["height"] = image.size
            if not row["reason"]:
                row |= {"drawn": True, **files_of(path)}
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
