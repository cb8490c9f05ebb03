"""The table of what became of every row of a user's files."""

import pandas as pd

from humansearch.io.accounts import MISSED, NO_FEEDBACK, SKIPPED, USED
from humansearch.io.cells import SHEET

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
