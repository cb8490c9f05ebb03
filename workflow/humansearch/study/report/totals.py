"""The ledger's totals, which count each claim once for each kind of evidence."""

import pandas as pd

from humansearch.analysis import verdicts
from humansearch.analysis.ledger import (
    DID_NOT_GENERALISE,
    DIRECT,
    OTHER_PEOPLE,
    REHEARSAL,
    UNJUDGED,
    wording,
)

MIXED = "mixed"
HELD_OR_PARTLY = "replicated on some, partly on others"
HELD_OR_FAILED = "replicated on some, failed on others"
PARTLY_OR_FAILED = "partly on some, failed on others"
SPLITS = (HELD_OR_PARTLY, HELD_OR_FAILED, PARTLY_OR_FAILED)
FAILING = (verdicts.NOT_REPLICATED, HELD_OR_FAILED, PARTLY_OR_FAILED)
CHECKS = "checks of our code"
EVIDENCE = {
    "original data": "on the original data",
    DIRECT: "in a direct replication",
    OTHER_PEOPLE: "on other people",
    "simulation": "in simulation",
}
OUTCOMES = (*verdicts.DECISIVE, MIXED, *verdicts.VERDICTS[len(verdicts.DECISIVE) :])
# From best to worst.
WORDINGS = (
    verdicts.REPLICATED,
    HELD_OR_PARTLY,
    verdicts.PARTLY,
    HELD_OR_FAILED,
    PARTLY_OR_FAILED,
    DID_NOT_GENERALISE,
    verdicts.NOT_REPLICATED,
    verdicts.INCONCLUSIVE,
)


def over_datasets(found: pd.Series) -> str:
    """One of SPLITS, if the datasets that decide it disagree. One that cannot has no vote."""
    decided = set(found) & set(verdicts.DECISIVE)
    if len(decided) > 1:
        if verdicts.NOT_REPLICATED not in decided:
            return HELD_OR_PARTLY
        return HELD_OR_FAILED if verdicts.REPLICATED in decided else PARTLY_OR_FAILED
    order = (*verdicts.DECISIVE, verdicts.INCONCLUSIVE, verdicts.NOT_RUN, verdicts.NOT_TESTABLE)
    return min(found, key=order.index)


def by_claim(ledger: pd.DataFrame) -> pd.DataFrame:
    """One row for each claim and kind of evidence."""
    ledger = ledger[ledger["evidence"] != REHEARSAL]  # scripted players never count
    rows = ledger.assign(work=ledger["source"].str.split(", ").str[0], id=claim_ids(ledger))
    judged = rows["evidence"] != UNJUDGED
    rows = rows[judged | ~judged.groupby([rows["work"], rows["id"]]).transform("any")]
    rows["evidence"] = rows["evidence"].mask(rows["check"], CHECKS)
    return (
        rows.assign(row=ledger["id"])
        .groupby(["work", "id", "evidence"], sort=False, as_index=False)
        .agg(verdict=("verdict", over_datasets), rows=("row", list))
    )


def totals(ledger: pd.DataFrame) -> pd.DataFrame:
    """The last three columns split `mixed`."""
    claims = by_claim(ledger)
    counts = pd.crosstab([claims["work"], claims["evidence"]], claims["verdict"])
    counts = counts.reindex(columns=[*OUTCOMES, *SPLITS], fill_value=0).rename_axis(columns=None)
    counts.insert(len(OUTCOMES), "claims", counts.sum(axis="columns"))
    table = counts.assign(**{MIXED: counts[list(SPLITS)].sum(axis="columns")}).reset_index()
    place = table["evidence"].map([*EVIDENCE, CHECKS, UNJUDGED].index)
    return table.loc[place.sort_values(kind="stable").index].reset_index(drop=True)


def for_reading(table: pd.DataFrame) -> pd.DataFrame:
    """The totals of the claims that were judged, in words. Checks of our code are left out."""
    rows = [
        {"Claims of": f"{row['work']}, {EVIDENCE[row['evidence']]}"}
        | dict.fromkeys(map(str.capitalize, WORDINGS), 0)
        | {
            wording(name, row["evidence"]).capitalize(): row[name]
            for name in WORDINGS
            if name in row
        }
        for row in table[table["evidence"].isin(list(EVIDENCE))].to_dict("records")
    ]
    shown = pd.DataFrame(rows)
    return shown.loc[:, (shown != 0).any()]


def in_words(table: pd.DataFrame) -> str:
    """How many claims held, and how many failed anywhere."""
    judged = table[table["evidence"].isin(list(EVIDENCE))]
    reached = judged.filter(WORDINGS).to_numpy().sum()
    elsewhere = judged["evidence"] == OTHER_PEOPLE
    here, there = (judged.loc[rows, list(FAILING)].sum() for rows in (~elsewhere, elsewhere))
    text = (
        f"Of the {reached} claims that we could judge, {judged[verdicts.REPLICATED].sum()} "
        f"replicated. {here.sum()} failed in the source's own task, on people or in simulation."
    )
    if not there.sum():
        return text
    return (
        f"{text} Another {there.sum()} failed on the people of some other study: "
        f"{there[verdicts.NOT_REPLICATED]} wherever they could be decided, "
        f"{there[PARTLY_OR_FAILED]} that held only partly on a second study, and "
        f"{there[HELD_OR_FAILED]} that replicated on a second study."
    )


def set_aside(table: pd.DataFrame) -> dict[str, int]:
    """How many claims `for_reading` leaves out, and why."""
    checks = table[table["evidence"] == CHECKS]
    others = table[table["evidence"] != CHECKS]
    return {
        "not_testable": others[verdicts.NOT_TESTABLE].sum(),
        "not_run": others[verdicts.NOT_RUN].sum(),
        "checks": checks["claims"].sum(),
    }


def claim_ids(rows: pd.DataFrame) -> pd.Series:
    """A row's id is CLAIM or CLAIM.DATASET."""
    return rows["id"].str.split(".").str[0]
