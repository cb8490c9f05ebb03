"""The ledger, as the rows of a page."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from humansearch.analysis import verdicts
from humansearch.analysis.ledger import ASIDE, DIRECT, OTHER_PEOPLE, REHEARSAL, UNJUDGED, wording
from humansearch.analysis.verdicts import NOT_RUN, NOT_TESTABLE
from humansearch.study.report import totals

EVIDENCE = {
    "original data": "People: the source's own",
    DIRECT: "People: a direct replication",
    OTHER_PEOPLE: "People: from another study",
    "simulation": "Simulation",
    REHEARSAL: "Simulated players",
    UNJUDGED: "None",
}
HEADINGS = {
    verdicts.REPLICATED: "What held",
    **dict.fromkeys((verdicts.PARTLY, *totals.SPLITS), "What held in part"),
    verdicts.NOT_REPLICATED: "What did not hold",
    verdicts.INCONCLUSIVE: "What we could not decide",
    **dict.fromkeys((NOT_TESTABLE, NOT_RUN), "What the data at hand cannot test"),
}
Row = dict[str, Any]


class Claims(NamedTuple):
    """`notes` holds each reason and caveat once, and rows refer to them by number."""

    rows: list[Row]
    notes: list[str]
    filters: dict[str, dict[str, str]]


def as_sentence(text: str) -> str:
    """With a capital, unless it starts with a symbol, as "r = 0.3" does."""
    return text if re.match(r"[a-z] = ", text) else text[:1].upper() + text[1:]


def chapter_of(source: str) -> str:
    work, _, section = source.partition(", ")
    return f"{work}, chapter {found[0]}" if (found := re.match(r"\d+(?=\.)", section)) else work


def for_page(ledger: pd.DataFrame, figures: Sequence[Row] = ()) -> Claims:
    """Any further column of the ledger is a field of each row, and empty text where missing."""
    ledger = ledger.astype(object).fillna("").infer_objects()
    ledger = ledger.assign(chapter=ledger["source"].map(chapter_of))
    ledger = ledger.sort_values(
        "chapter", key=lambda names: names.str.replace("Collignon", "0"), kind="stable"
    )
    ledger = ledger.join(_as_counted(ledger), on="id").fillna("")
    notes: dict[str, int] = {}
    rows = ledger.to_dict("records")
    for row in rows:
        reason, found = "", row["ours"]
        if row["verdict"] in (NOT_TESTABLE, NOT_RUN):
            reason, _, found = found.partition(ASIDE)
        texts = filter(None, (reason, row["caveat"]))
        row["notes"] = [notes.setdefault(text, len(notes) + 1) for text in texts]
        row["found"] = as_sentence(found)
        row["shown_in"] = [each for each in figures if _bears_on(each, row)]
    filters = {
        "verdict": _options(ledger["wording"]),
        "total": _options(ledger["total"]),
        "evidence": {name: EVIDENCE[name] for name in EVIDENCE if name in set(ledger["evidence"])},
        "chapter": {name: name for name in ledger["chapter"].unique()},
    }
    return Claims(rows, list(notes), filters)


def _options(column: pd.Series) -> dict[str, str]:
    order = (*totals.WORDINGS, NOT_TESTABLE, NOT_RUN, totals.CHECKS)
    return {name: name.capitalize() for name in order if name in set(column)}


def _as_counted(ledger: pd.DataFrame) -> pd.DataFrame:
    """By row: which claim of the totals it is part of, and what that claim counts as."""
    claims = totals.by_claim(ledger)
    claims["counted_as"] = claims.index.astype(str)
    claims["total"] = list(map(wording, claims["verdict"], claims["evidence"]))
    claims["total"] = claims["total"].mask(claims["evidence"] == totals.CHECKS, totals.CHECKS)
    return claims.explode("rows").set_index("rows")[["counted_as", "total"]].astype(str)


def main_findings(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Each headline claim once, under the heading that its verdicts put it."""
    by_claim: dict[str, list[Row]] = {}
    for row in rows:
        if row["headline"] and row["evidence"] != REHEARSAL:
            by_claim.setdefault(row["id"].partition(".")[0], []).append(row)
    found: dict[str, list[Row]] = {heading: [] for heading in HEADINGS.values()}
    for of_claim in by_claim.values():
        judged = [row for row in of_claim if row["evidence"] != UNJUDGED]
        verdict = totals.over_datasets(pd.Series([row["verdict"] for row in of_claim]))
        found[HEADINGS[verdict]].append((judged or of_claim)[0] | {"judged": judged})
    return {heading: claims for heading, claims in found.items() if claims}


def _bears_on(figure: Row, row: Row) -> bool:
    """Of a figure that is drawn for each dataset, only the claim's own bears on it."""
    if not (row["dataset"] and figure["drawn"] and figure["figure"] in row["figures"].split()):
        return False
    direct = row["evidence"] in (DIRECT, REHEARSAL)
    return figure["dataset"] == row["dataset"] or not (direct or "/" in figure["key"])
