"""The general model's fitted parameters."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style
from humansearch.figures.selection import Where, described, matching


def weight_histograms(fits: pd.DataFrame, where: Where | None = None, title: str = "") -> Figure:
    """A panel for each weight, and one for the temperature."""
    group = matching(fits[~fits["random"]], where)
    if group.empty:
        return style.nothing_to_show(f"Nobody with weights matches: {described(where)}.")
    conditions = group["condition"].unique()
    colour = style.condition_colours(fits)[conditions[0]] if len(conditions) == 1 else style.GREY
    weights = fits.filter(regex="^weight_")
    lowest = -1 if (weights < 0).any(axis=None) else 0
    figure, axes = style.panels(2, 3, 4, sharey=True)
    for panel, column in zip(axes.flat, weights, strict=False):
        style.histogram(panel, group[column], np.linspace(lowest, 1, 21), colour)
        panel.set_xlabel(f"{column.removeprefix('weight_').capitalize()} weight")
        note = f"mean {group[column].mean():.2f}\nzero for {(group[column] == 0).sum()}"
        panel.text(
            1, 0.97, note, transform=panel.transAxes, ha="right", va="top", fontsize=style.scaled(8)
        )
    last = axes[-1, -1]
    style.histogram(last, np.log(group["temperature"]), 10, colour)
    last.set_xlabel("Log temperature")
    last.locator_params(axis="x", nbins=4)
    figure.suptitle(style.counted(title or described(where) or "Everybody", len(group)))
    return figure


def weight_bars(part: SubFigure, fits: pd.DataFrame, titles: pd.Series) -> None:
    """A panel for each row."""
    weights = fits.filter(regex="^weight_")
    names = weights.columns.str.removeprefix("weight_").str.capitalize()
    (axes,) = part.subplots(1, len(fits), sharex=True, sharey=True, squeeze=False)
    for panel, row, title in zip(axes, weights.fillna(0).to_numpy(), titles, strict=True):
        style.bars(panel, names, row, "%.2f")
        panel.set_title(title, fontsize=style.scaled(8.5))
        panel.set_xlabel("Weight")
        panel.margins(x=0.28)
