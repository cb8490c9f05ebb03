"""What stands beside a verdict without changing it."""

import re
from collections.abc import Mapping, Sequence

import pandas as pd

from humansearch.analysis.ledger import Record
from humansearch.analysis.measure import Measure
from humansearch.analysis.verdicts import NOT_REPLICATED
from humansearch.study.report.totals import claim_ids


def with_leads(
    ledger: pd.DataFrame, records: Sequence[Record], measures: Mapping[str, Measure]
) -> pd.DataFrame:
    """A failed claim's `lead` joins its caveat, with each {measure} in it filled in."""
    leads = {
        record["id"]: re.sub(r"\{(.+?)\}", lambda name: measures[name[1]].text, record["lead"])
        for record in records
        if "lead" in record
    }
    added = ledger["id"].map(leads).where(ledger["verdict"] == NOT_REPLICATED).fillna("")
    return ledger.assign(caveat=(ledger["caveat"] + " " + added).str.strip())


def with_recomputed(ledger: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """Adds `recomputed`: what is amiss, if a claim's printed statistic does not follow."""
    amiss = published[published["agrees"] == "no"]
    both = "Printed: " + amiss["printed"] + ". Recomputed: " + amiss["recomputed"]
    text = both + ". " + amiss["note"]
    by_claim = text.groupby(amiss["claim"]).agg(" ".join)
    return ledger.assign(recomputed=claim_ids(ledger).map(by_claim).fillna(""))


def statistics_by_row(ledger: pd.DataFrame, published: pd.DataFrame) -> pd.Series:
    """Each row's printed statistics, with ours, as a list of records."""
    by_claim = published.fillna("").groupby("claim")
    return claim_ids(ledger).map({name: rows.to_dict("records") for name, rows in by_claim})


def with_remarks(
    ledger: pd.DataFrame, published: pd.DataFrame, revised: pd.DataFrame, by_seed: Mapping[str, str]
) -> pd.DataFrame:
    """Adds what only a page shows: each row's revision, other seeds and printed statistics."""
    return ledger.assign(
        revised=ledger["id"].map(revised.set_index("id").to_dict("index")),
        by_seed=ledger["id"].map(by_seed),
        statistics=statistics_by_row(ledger, published),
    )
