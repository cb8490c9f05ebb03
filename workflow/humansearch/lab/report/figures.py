"""The figures of each person's estimates, in a report on a lab's own data."""

from collections.abc import Collection
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from humansearch.analysis.summary import in_words
from humansearch.figures import style

MOST_PEOPLE, MOST_NAMED = 200, 16
_panels = partial(style.facets, height=2.7, across=3, margin=0.4)


def intervals(intervals: pd.DataFrame, logged: Collection[str]) -> Figure:
    parameters = intervals.groupby("parameter", sort=False)
    figure, axes = _panels(len(parameters))
    for panel, (name, rows) in zip(axes, parameters, strict=True):
        rows = rows.sort_values("estimate").iloc[:: -(-len(rows) // MOST_PEOPLE)].reset_index()
        panel.vlines(rows.index, rows["low"], rows["high"], color="C0", alpha=0.4, linewidth=0.8)
        for at_bound, some in rows.groupby("at_bound"):
            panel.plot(some.index, some["estimate"], "C5x" if at_bound else "k.", markersize=3.5)
        if name in logged:
            panel.set_yscale("log")
        elif rows["high"].max() > 30:
            panel.set_yscale("symlog", linthresh=1)
            panel.set_ylim(bottom=min(-0.1, 1.3 * rows["low"].min()))
        panel.set_title(style.capital(in_words(name)))
        named = rows if len(rows) <= MOST_NAMED else rows[:0]
        panel.set_xticks(
            named.index,
            [each[:12] for each in named["participant"]],
            rotation=90,
            size=style.scaled(7),
        )
    figure.supxlabel("Participants, in order of the estimate")
    return figure


def recovered(pairs: pd.DataFrame, taus: pd.Series, logged: Collection[str]) -> Figure:
    parameters = pairs.dropna(subset=["generating", "recovered"]).groupby("parameter", sort=False)
    figure, axes = _panels(len(parameters))
    for panel, (name, rows) in zip(axes, parameters, strict=True):
        style.against_diagonal(panel, rows["generating"], rows["recovered"])
        if name in logged:
            panel.set(xscale="log", yscale="log")
            for axis in (panel.xaxis, panel.yaxis):
                axis.set_minor_formatter(NullFormatter())
        tau = "no spread to recover" if np.isnan(taus[name]) else f"τ = {taus[name]:.2f}"
        panel.set_title(f"{style.capital(in_words(name))}\n{tau}")
    figure.supxlabel("The participant's fit, which the agent played with")
    figure.supylabel("Fitted to the agent's play")
    return figure


def contrasts(
    values: pd.DataFrame, factor: str, names: list[str], logged: Collection[str]
) -> Figure:
    """Each person's estimates at each value of `factor`. Lines join one person's."""
    figure, axes = _panels(len(names))
    levels = sorted(values[factor].unique())
    for panel, name in zip(axes, names, strict=True):
        wide = values.pivot(index=factor, columns="participant", values=name).reindex(levels)
        if wide.count().max() > 1:
            panel.plot(
                wide.to_numpy()[:, :MOST_PEOPLE], color=style.GREY, alpha=0.25, linewidth=0.6
            )
        style.strips(panel, values, x=factor, y=name, order=levels, color="C0", jitter=0.08)
        panel.plot(
            wide.median(axis="columns").to_numpy(), "_", color="black", ms=22, mew=1.8, zorder=4
        )
        panel.set(title=style.capital(in_words(name)), xlabel="", ylabel="")
        panel.set_yscale("log" if name in logged else "linear")
        panel.tick_params(axis="x", rotation=30 if len(levels) > 3 else 0)
    figure.supxlabel(style.capital(factor))
    return figure
