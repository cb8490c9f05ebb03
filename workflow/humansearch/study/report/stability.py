"""Verdicts that could have been otherwise: under another seed, or before a rule was revised."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from humansearch.analysis.ledger import UNJUDGED
from humansearch.analysis.verdicts import NOT_REPLICATED, NOT_RUN, NOT_TESTABLE, REPLICATED

REVISIONS = ["id", "dataset", "first_verdict", "verdict", "reason"]
WITHDRAWN = "withdrawn"


def over_seeds(ledgers: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """One row for each that some seed could judge. `ledgers` are by seed."""
    rows = pd.concat(ledger.assign(seed=seed) for seed, ledger in ledgers.items())
    rows = rows[(rows["evidence"] != UNJUDGED).groupby(rows["id"].to_numpy()).transform("any")]
    table = rows.groupby("id", sort=False, as_index=False).agg(
        dataset=("dataset", "first"),
        claim=("claim", "first"),
        moves=("verdict", lambda column: column.nunique() > 1),
        verdicts=("wording", _tally),
        lowest=("value", "min"),
        highest=("value", "max"),
    )
    by_seed = rows.pivot(index="id", columns="seed", values="verdict").add_prefix("seed_")
    return table.join(by_seed, on="id")


def _tally(verdicts: pd.Series) -> str:
    return "; ".join(f"{name} under {n}" for name, n in verdicts.value_counts().items())


def revisions(record: Sequence[Mapping[str, Any]], ledger: pd.DataFrame) -> pd.DataFrame:
    """The rows of resources/revisions.yaml whose verdict in this run is not their first."""
    first = pd.DataFrame(
        [
            (name, verdict, group["reason"])
            for group in record
            for verdict, names in group["first"].items()
            for name in names
        ],
        columns=["id", "first_verdict", "reason"],
    )
    table = first.groupby("id", sort=False, as_index=False).agg(
        first_verdict=("first_verdict", "first"), reason=("reason", " ".join)
    )
    table = table.merge(ledger[["id", "dataset", "verdict"]], how="left")
    table = table.fillna({"verdict": WITHDRAWN, "dataset": table["id"].str.partition(".")[2]})
    changed = (table["verdict"] != table["first_verdict"]) & (table["verdict"] != NOT_RUN)
    return table.loc[changed, REVISIONS]


def in_words(revised: pd.DataFrame) -> str:
    def moved(verdict: str, name: str) -> str:
        was, now = (revised[column] == verdict for column in ("first_verdict", "verdict"))
        return f"{was.sum()} stopped being {name}, and {now.sum()} became {name}"

    return (
        f"Counting a claim once for each dataset, {len(revised)} verdicts changed when we revised "
        f"a rule or a measure after seeing its result: {moved(NOT_REPLICATED, 'failures')}; "
        f"{moved(REPLICATED, 'replications')}. "
        f"{(revised['verdict'] == NOT_TESTABLE).sum()} of them are now not testable."
    )
