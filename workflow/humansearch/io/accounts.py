"""What became of every row of a user's files."""

import pandas as pd

from humansearch.io.cells import SHEET

USED, MISSED, SKIPPED = "used", "missed", "skipped"
NO_FEEDBACK = "no feedback"
COLUMNS = ["file", "outcome", "reason", "rows"]
# The outcome and reason of these statuses. Any other is the reason why a row was skipped.
KEPT = {USED: (USED, ""), NO_FEEDBACK: (USED, NO_FEEDBACK), MISSED: (MISSED, "")}


def account(sheets: pd.DataFrame, statuses: pd.Series) -> pd.DataFrame:
    """The rows below each header, by file and status. A table with none still has a row."""
    counts = statuses.groupby([statuses.index // SHEET, statuses]).size().to_dict()
    for number, skipped in enumerate(sheets["skipped"]):
        counts |= {(number, reason): count for reason, count in skipped.items() if count}
    counted = {number for number, _ in counts}
    counts |= {(number, "empty"): 0 for number in sheets.index if number not in counted}
    rows = [
        (sheets["file"][sheet], *KEPT.get(status, (SKIPPED, status)), count)
        for (sheet, status), count in sorted(counts.items())
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def in_words(rows: pd.DataFrame) -> str:
    """One sentence, from the table that `account` gives."""
    counts = []
    for outcome in (USED, MISSED, SKIPPED):
        alike = rows[rows["outcome"] == outcome]
        reasons = alike.groupby("reason")["rows"].sum()
        why = "; ".join(f"{text}: {count:,}" for text, count in reasons.items() if text and count)
        counts.append(f"{alike['rows'].sum():,} {outcome}" + (f" ({why})" if why else ""))
    files = rows["file"].nunique()
    origin = f" from {files:,} tables" if files > 1 else ""
    return f"Read {rows['rows'].sum():,} rows{origin}: {', '.join(counts)}."


def notices(warnings: pd.DataFrame, exclusions: pd.DataFrame) -> list[str]:
    """The warnings, and who was left out."""
    gone = exclusions.groupby("reason")["participant"].agg(", ".join)
    return [*warnings["text"], *(f"Left out: {people} ({why})." for why, people in gone.items())]
