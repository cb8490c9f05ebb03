"""Choices by the evidence and the confidence behind them (the paper's Figures 5 and 6)."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.bandits import LABELS, NO_RATES, rate_intervals


def evidence_maps(maps: pd.DataFrame, rates: pd.DataFrame) -> Figure:
    if maps.empty:
        return style.nothing_to_show(NO_RATES)
    conditions = maps.groupby("condition")
    figure, axes = style.panels(2 * len(conditions), 3, 4.3 * len(conditions))
    reach = 0.5 + maps[["evidence", "confidence"]].abs().max()
    for (condition, of_condition), six in zip(conditions, axes.reshape(-1, 6), strict=True):
        for panel, chooser in zip(six[:5], LABELS, strict=False):
            cells = of_condition[of_condition["chooser"] == chooser]
            table = cells.pivot(index="confidence", columns="evidence", values="better")
            steps = [np.arange(-end, end + 0.1, 0.5) for end in reach]
            table = table.reindex(index=steps[1], columns=steps[0])
            image = panel.pcolormesh(*steps, table, vmin=0, vmax=1, rasterized=True)
            panel.set(title=LABELS[chooser], xlabel="Evidence", ylabel="Confidence")
        six[0].set_title(f"{LABELS['people']}: {condition}", weight="bold")
        rate_intervals(
            six[5], rates[(rates["condition"] == condition) & (rates["kind"] == "diagnostic")]
        )
        six[5].set_xlabel("Prediction rate")
    label = "Share of choices of the better arm"
    figure.colorbar(image, ax=axes, label=label, location="bottom", shrink=0.5, pad=0.02)
    return figure
