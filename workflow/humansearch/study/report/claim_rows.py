"""The ledger, as the rows of a page."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from humansearch.analysis.ledger import ASIDE, DIRECT, OTHER_PEOPLE, REHEARSAL, UNJUDGED
from humansearch.analysis.verdicts import NOT_RUN, NOT_TESTABLE

EVIDENCE = {
    "original data": "People: the source's own",
    DIRECT: "People: a direct replication",
    OTHER_PEOPLE: "People: from another study",
    "simulation": "Simulation",
    REHEARSAL: "Simulated players",
    UNJUDGED: "None",
}
Row = dict[str, Any]


class Claims(NamedTuple):
    """`notes` holds each reason and caveat once, and rows refer to them by number."""

    rows: list[Row]
    notes: list[str]
    filters: dict[str, dict[str, str]]


def chapter_of(source: str) -> str:
    work, _, section = source.partition(", ")
    return f"{work}, chapter {found[0]}" if (found := re.match(r"\d+(?=\.)", section)) else work


def for_page(ledger: pd.DataFrame, figures: Sequence[Mapping[str, Any]] = ()) -> Claims:
    ledger = ledger.fillna(dict.fromkeys(ledger.columns.drop("value"), "")).astype({"figures": str})
    ledger = ledger.assign(chapter=ledger["source"].map(chapter_of))
    ledger = ledger.sort_values(
        "chapter", key=lambda own: own.str.replace("Collignon", "0"), kind="stable"
    )
    notes: dict[str, int] = {}
    rows = []
    for row in ledger.to_dict("records"):
        reason, found = "", row["ours"]
        if row["verdict"] in (NOT_TESTABLE, NOT_RUN):
            reason, _, found = found.partition(ASIDE)
        own = [notes.setdefault(text, len(notes) + 1) for text in (reason, row["caveat"]) if text]
        rows.append(row | {"found": found, "notes": own, "shown_in": _figures_of(row, figures)})
    filters = {
        "verdict": {name: name.capitalize() for name in ledger["verdict"].unique()},
        "evidence": {
            name: words for name, words in EVIDENCE.items() if name in set(ledger["evidence"])
        },
        "chapter": {name: name for name in ledger["chapter"].unique()},
    }
    return Claims(rows, list(notes), filters)


def _figures_of(row: Row, figures: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Of a figure that is drawn for each dataset, only the claim's own bears on it."""
    numbered = [
        each for each in figures if each["figure"] in row["figures"].split() and each["drawn"]
    ]
    direct = row["evidence"] in (DIRECT, REHEARSAL)
    return [
        each
        for each in numbered
        if row["dataset"]
        and (each["dataset"] == row["dataset"] or not (direct or "/" in each["key"]))
    ]
