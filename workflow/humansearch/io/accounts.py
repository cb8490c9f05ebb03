"""What became of every row of a user's files."""

from typing import TypeAlias

import pandas as pd

from humansearch.io.cells import SHEET

USED, MISSED, SKIPPED = "used", "missed", "skipped"
NO_FEEDBACK = "no feedback"
COLUMNS = ["file", "outcome", "reason", "rows"]
# The outcome and reason of these fates. Any other is the reason why a row was skipped.
KEPT = {USED: (USED, ""), NO_FEEDBACK: (USED, NO_FEEDBACK), MISSED: (MISSED, "")}
RowStatus: TypeAlias = pd.Series


def account(sheets: pd.DataFrame, fates: RowStatus) -> pd.DataFrame:
    """The rows below each header, by file and fate. A table with none still has a row."""
    counts = fates.groupby([fates.index // SHEET, fates]).size().to_dict()
    for number, skipped in enumerate(sheets["skipped"]):
        counts |= {(number, reason): count for reason, count in skipped.items() if count}
    counts |= {(number, "empty"): 0 for number in set(sheets.index) - {own for own, _ in counts}}
    rows = [
        (sheets["file"][sheet], *KEPT.get(fate, (SKIPPED, fate)), count)
        for (sheet, fate), count in sorted(counts.items())
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def in_words(rows: pd.DataFrame) -> str:
    counts, files = [], rows["file"].nunique()
    for outcome in (USED, MISSED, SKIPPED):
        own = rows[rows["outcome"] == outcome]
        reasons = own.groupby("reason")["rows"].sum()
        why = "; ".join(f"{text}: {count:,}" for text, count in reasons.items() if text and count)
        counts.append(f"{own['rows'].sum():,} {outcome}{f' ({why})' * bool(why)}")
    return (
        f"Read {rows['rows'].sum():,} rows{f' from {files:,} tables' * (files > 1)}: "
        f"{', '.join(counts)}."
    )


def notices(warnings: pd.DataFrame, exclusions: pd.DataFrame) -> list[str]:
    """The warnings, and who was left out."""
    gone = exclusions.groupby("reason")["participant"].agg(", ".join)
    return [*warnings["text"], *(f"Left out: {people} ({why})." for why, people in gone.items())]
