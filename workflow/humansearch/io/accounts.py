"""What became of every row of a user's files, in words. It imports no reader, since a lab's fits
rerun when it changes."""

import pandas as pd

USED, MISSED, SKIPPED = "used", "missed", "skipped"
NO_FEEDBACK = "no feedback"


def in_words(rows: pd.DataFrame) -> str:
    """One sentence, from the table that `row_counts.account` gives."""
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
