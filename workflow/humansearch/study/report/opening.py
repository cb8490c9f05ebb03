"""The sentences and the picture that open the study's report."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.figure import Figure

from humansearch.analysis.statistics import with_interval
from humansearch.figures import style

COLOURS = {
    "Replicated": "#0072B2",
    "Partly": "#F3CF80",
    "Not replicated": "#B04A00",
    "Did not generalise": "#E8935A",
    "Mixed": "#CC79A7",
    "Inconclusive": "#BBBBBB",
}


def verdict_bars(counts: pd.DataFrame) -> Figure:
    """`counts` is as `totals.for_reading` gives it."""
    figure, ((panel,),) = style.panels(1, 1, 1 + 0.33 * len(counts))
    table = counts.set_index("Claims of")
    for name, starts in (table.cumsum(axis="columns") - table).items():
        bars = panel.barh(table.index, table[name], 0.7, starts, color=COLOURS[name], label=name)
        dark = name in ("Replicated", "Not replicated")
        panel.bar_label(
            bars,
            [each or "" for each in table[name]],
            label_type="center",
            size=7.5,
            color="white" if dark else "black",
        )
    panel.invert_yaxis()
    panel.set_xlabel("Claims")
    style.one_legend(figure, panel, 6)
    return figure


def beyond(lead: pd.DataFrame) -> Iterator[str]:
    for row in lead.itertuples():
        role = "which it was developed on" if row.role == "development" else "which it had not seen"
        yield (
            f"On {row.judged_on}, {role}, it scores {row.pseudo_r2:.3f}. The best of Wu et al.'s "
            "models, "
            f"“{row.label}”, scores {row.rival_pseudo_r2:.3f}: a difference of "
            f"{with_interval(row.lead, row.low, row.high)}. Ours is better for {row.better_for} of "
            f"{row.people} people."
        )
