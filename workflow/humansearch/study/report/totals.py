"""The ledger's totals, which count each claim once for each kind of evidence."""

import pandas as pd

from humansearch.analysis import verdicts
from humansearch.analysis.ledger import (
    DID_NOT_GENERALISE,
    DIRECT,
    OTHER_PEOPLE,
    REHEARSAL,
    UNJUDGED,
    claim_ids,
    wording,
)

MIXED = "mixed"
CHECKS = "checks of our code"
EVIDENCE = {
    "original data": "on the original data",
    DIRECT: "in a direct replication",
    OTHER_PEOPLE: "on other people",
    "simulation": "in simulation",
}
OUTCOMES = (*verdicts.DECISIVE, MIXED, *verdicts.VERDICTS[len(verdicts.DECISIVE) :])
WORDINGS = (*verdicts.DECISIVE, DID_NOT_GENERALISE, MIXED, verdicts.INCONCLUSIVE)


def over_datasets(found: pd.Series) -> str:
    """Mixed if the datasets that decide it disagree. One that cannot decide it has no vote."""
    decided = set(found) & set(verdicts.DECISIVE)
    if len(decided) > 1:
        return MIXED
    order = (*verdicts.DECISIVE, verdicts.INCONCLUSIVE, verdicts.NOT_RUN, verdicts.NOT_TESTABLE)
    return min(found, key=order.index)


def by_claim(ledger: pd.DataFrame) -> pd.DataFrame:
    """One row for each claim and kind of evidence."""
    ledger = ledger[ledger["evidence"] != REHEARSAL]  # scripted players never count
    rows = ledger.assign(work=ledger["source"].str.partition(", ")[0], id=claim_ids(ledger))
    judged = rows["evidence"] != UNJUDGED
    rows = rows[judged | ~judged.groupby([rows["work"], rows["id"]]).transform("any")]
    rows["evidence"] = rows["evidence"].mask(rows["check"], CHECKS)
    return rows.groupby(["work", "id", "evidence"], sort=False, as_index=False).agg(
        verdict=("verdict", over_datasets)
    )


def totals(ledger: pd.DataFrame) -> pd.DataFrame:
    claims = by_claim(ledger)
    counts = pd.crosstab([claims["work"], claims["evidence"]], claims["verdict"])
    counts = counts.reindex(columns=OUTCOMES, fill_value=0).rename_axis(columns=None)
    table = counts.assign(claims=counts.sum(axis="columns")).reset_index()
    place = table["evidence"].map([*EVIDENCE, CHECKS, UNJUDGED].index)
    return table.loc[place.sort_values(kind="stable").index].reset_index(drop=True)


def for_reading(table: pd.DataFrame) -> pd.DataFrame:
    """The totals of the claims that were judged, in words. Checks of our code are left out."""
    rows = [
        {"Claims of": f"{row['work']}, {EVIDENCE[row['evidence']]}"}
        | dict.fromkeys(map(str.capitalize, WORDINGS), 0)
        | {
            wording(name, row["evidence"]).capitalize(): row[name]
            for name in OUTCOMES
            if name in WORDINGS
        }
        for row in table[table["evidence"].isin(list(EVIDENCE))].to_dict("records")
    ]
    shown = pd.DataFrame(rows)
    return shown.loc[:, (shown != 0).any()]


def set_aside(table: pd.DataFrame) -> dict[str, int]:
    """How many claims `for_reading` leaves out, and why."""
    checks = table[table["evidence"] == CHECKS]
    others = table[table["evidence"] != CHECKS]
    return {
        "not_testable": others[verdicts.NOT_TESTABLE].sum(),
        "not_run": others[verdicts.NOT_RUN].sum(),
        "checks": checks["claims"].sum(),
    }
