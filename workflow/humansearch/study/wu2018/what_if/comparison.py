"""A variant's verdicts beside the baseline's, as a table and in words."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import pandas as pd

from humansearch.analysis.ledger import Measures, Record, ledger
from humansearch.analysis.verdicts import NOT_RUN, NOT_TESTABLE

MOVED = "verdict moved"
OTHER_RESULT = "same verdict, other result"
SAME_RESULT = "same verdict, same result"
CANNOT_MOVE = "cannot move"
NOT_JUDGED = "not judged again"
OUTCOMES = [MOVED, OTHER_RESULT, SAME_RESULT, CANNOT_MOVE, NOT_JUDGED]

UNTOUCHED = "The variant changes none of the models that it rests on."
UNTESTABLE = "It is not testable; claims.csv says why."
NOT_COMPUTED = "This config does not compute its measure."
ELSEWHERE = "It is outside chapter 5."
# The ledger's columns that are given twice, and their names here.
PAIRED = {"verdict": "verdict", "ours": "result", "decided_by": "decided_by"}


def compared(
    records: Sequence[Record],
    baseline: Mapping[str, Measures],
    variant: Mapping[str, Measures],
    untouched: Collection[str] = (),
    subsampled: Collection[str] = (),
) -> pd.DataFrame:
    """A row for each record of one file of claims. `baseline` and `variant` hold measures by their
    `table`, and `untouched` names the tables that the variant cannot change."""

    def judged(tables: Mapping[str, Measures]) -> pd.DataFrame:
        at_hand = {r["dataset"]: tables[r["table"]] for r in records if r["table"] in tables}
        return ledger(list(records), at_hand, subsampled)

    before, after = judged(baseline), judged(variant)
    rows = []
    for old, new in zip(before.to_dict("records"), after.to_dict("records"), strict=True):
        outcome, reason = _outcome(old, new, old["table"] in variant, old["table"] in untouched)
        row = {key: old[key] for key in ("id", "source", "claim", "published")}
        row["outcome"] = outcome
        for column, name in PAIRED.items():
            row[f"baseline_{name}"] = "" if reason else old[column]
            row[f"variant_{name}"] = "" if reason else new[column]
        rows.append(row | {"reason": reason} | {key: old[key] for key in ("dataset", "headline")})
    return pd.DataFrame(rows)


def _outcome(old: Mapping, new: Mapping, rerun: bool, untouched: bool) -> tuple[str, str]:
    """With the reason, where there are no two verdicts to compare."""
    if untouched:
        return CANNOT_MOVE, UNTOUCHED
    if old["verdict"] != new["verdict"]:
        return MOVED, ""
    if old["verdict"] == NOT_TESTABLE:
        return CANNOT_MOVE, UNTESTABLE
    if not rerun:
        return NOT_JUDGED, ELSEWHERE
    if old["verdict"] == NOT_RUN:
        return NOT_JUDGED, NOT_COMPUTED
    return SAME_RESULT if old["ours"] == new["ours"] else OTHER_RESULT, ""


def moved_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("outcome", key=lambda found: found.map(OUTCOMES.index), kind="stable")


def in_words(table: pd.DataFrame) -> Iterator[str]:
    """What moved, and then what was not looked at."""
    moved = table[table["outcome"] == MOVED]
    outcomes, reasons = list(table["outcome"]), list(table["reason"])
    other, same = outcomes.count(OTHER_RESULT), outcomes.count(SAME_RESULT)
    judged = len(moved) + other + same
    yield f"Of {judged} verdicts of chapter 5 that were judged again, {len(moved) or 'none'} moved."
    for (old, new), rows in moved.groupby(["baseline_verdict", "variant_verdict"], sort=False):
        yield f"  From '{old}' to '{new}':"
        for name, claim in zip(rows["id"], rows["claim"], strict=True):
            yield f"    {claim} ({name})"
    yield f"Same verdict: {other} with another result, and {same} with the same, as rounded."
    untestable = f"{reasons.count(UNTESTABLE)} in the study that are not testable"
    if fixed := reasons.count(UNTOUCHED):
        yield f"Cannot move: {fixed} whose models this variant leaves alone, and {untestable}."
    else:
        yield f"Cannot move: {untestable}."
    if lacking := reasons.count(NOT_COMPUTED):
        yield f"Not judged again: {lacking} in chapter 5 that this config does not compute."
    yield (
        f"Not judged again: {reasons.count(ELSEWHERE)} outside chapter 5 (the thesis's other "
        "chapters, and the other sources). This run does not show whether they would move."
    )
