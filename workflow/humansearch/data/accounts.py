"""What became of every row of a user's files."""

from typing import TypeAlias

import pandas as pd

from humansearch.data.cells import SHEET, Cells

USED, MISSED, SKIPPED = "used", "missed", "skipped"
COLUMNS = ["file", "outcome", "reason", "rows"]
# A row's fate is one of the first two outcomes, or else the reason why it was skipped.
Fates: TypeAlias = pd.Series


def account(cells: Cells, fates: Fates) -> pd.DataFrame:
    """The rows below each header, by file and fate."""
    counts = fates.groupby([fates.index // SHEET, fates]).size().to_dict()
    for number, skipped in enumerate(cells.sheets["skipped"]):
        counts |= {(number, reason): count for reason, count in skipped.items() if count}
    rows = [
        (
            cells.sheets["file"][sheet],
            *((fate, "") if fate in (USED, MISSED) else (SKIPPED, fate)),
            n,
        )
        for (sheet, fate), n in sorted(counts.items())
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def in_words(rows: pd.DataFrame) -> str:
    totals, files = rows.groupby("outcome")["rows"].sum(), rows["file"].nunique()
    reasons = rows[rows["outcome"] == SKIPPED].groupby("reason")["rows"].sum()
    counts = [f"{totals.get(outcome, 0):,} {outcome}" for outcome in (USED, MISSED, SKIPPED)]
    why = "; ".join(f"{reason}: {count:,}" for reason, count in reasons.items())
    return (
        f"Read {totals.sum():,} rows{f' from {files:,} tables' * (files > 1)}: "
        f"{', '.join(counts)}{f' ({why})' * bool(why)}."
    )
