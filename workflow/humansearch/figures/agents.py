"""Agents beside people."""

from collections.abc import Mapping

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from humansearch.figures import style

CURVES = {
    "reward": "Reward",
    "switch": "Share of switches",
    "repeat": "Share of returns to a known tile",
}
LONGEST_STEP = 8


def beside_people(sides: Mapping[str, pd.DataFrame]) -> Figure:
    """Each side's choices, the people's first."""
    curves = {name: label for name, label in CURVES.items() if name in next(iter(sides.values()))}
    on_grid = "repeat" in curves
    figure, axes = style.facets(len(curves) + on_grid, 2.8)
    colours = dict(zip(sides, ["black", "C1", "C0", "C2"], strict=False))
    for panel, (column, label) in zip(axes, curves.items(), strict=False):
        for (name, own), dashes in zip(sides.items(), style.DASHES, strict=False):
            style.band(panel, own, column, color=colours[name], linestyle=dashes, label=name)
        panel.set(xlabel="Choice in the round", ylabel=label)
        style.whole_ticks(panel, "x")
    if on_grid:
        steps = pd.concat(
            own["step"]
            .clip(upper=LONGEST_STEP)
            .value_counts(normalize=True)
            .reset_index()
            .assign(side=name)
            for name, own in sides.items()
        )
        order = [float(step) for step in range(LONGEST_STEP + 1)]
        sns.barplot(
            steps,
            x="step",
            y="proportion",
            hue="side",
            order=order,
            palette=colours,
            legend=False,
            ax=axes[-1],
        )
        axes[-1].set_xticks(order, [*map(str, range(LONGEST_STEP)), f"{LONGEST_STEP}+"])
        axes[-1].set(xlabel="Step length, in tiles (across plus down)", ylabel="Share of choices")
    style.one_legend(figure, axes[0], 3)
    return figure
