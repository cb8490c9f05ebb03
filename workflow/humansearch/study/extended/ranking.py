"""Models ranked by how well they predict held-out choices."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.comparison import Tables, by_person, held_out_r2
from humansearch.inference.selection import winners
from humansearch.settings.leaderboard import EXTENDED

COLUMNS = (
    "dataset model pseudo_r2 low high best_for people rank behind behind_low behind_high "
    "share_of_flexible"
)
LEAD_COLUMNS = (
    "dataset rival pseudo_r2 rival_pseudo_r2 lead low high better_for people flexible_pseudo_r2"
)


def ranks(folds: Tables, flexible: pd.Series | None) -> pd.DataFrame:
    """`behind` is each person's score less the first model's, so its interval is paired."""
    scores, best = held_out_r2(folds), winners(by_person(folds, "nll")).sum()
    order, rows = scores.mean().sort_values(ascending=False, kind="stable").index, []
    ceiling = np.nan if flexible is None else flexible.mean()
    for place, model in enumerate(order, 1):
        own, gap = statistics.mean(scores[model]), statistics.mean(scores[model] - scores[order[0]])
        rows.append(
            (
                model,
                own.value,
                own.low,
                own.high,
                best[model],
                own.n,
                place,
                gap.value,
                gap.low,
                gap.high,
                own.value / ceiling,
            )
        )
    return pd.DataFrame(rows, columns=COLUMNS.split()[1:])


def lead(folds: Tables, published: Sequence[str], flexible: pd.Series) -> pd.DataFrame:
    """Of the extended model, over whichever published one is best on this dataset."""
    scores = held_out_r2(folds)
    rival = scores[list(published)].mean().idxmax()
    gaps = scores[EXTENDED] - scores[rival]
    gap = statistics.mean(gaps)
    row = (
        rival,
        *scores[[EXTENDED, rival]].mean(),
        gap.value,
        gap.low,
        gap.high,
        (gaps > 0).sum(),
        gap.n,
        flexible.mean(),
    )
    return pd.DataFrame([row], columns=LEAD_COLUMNS.split()[1:])
