"""The figures of a report on a lab's own data."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

from humansearch.figures import style

ACROSS = 3
MOST_CONDITIONS = 8
MOST_PEOPLE = 200


def _grid_of(count: int, height: float) -> tuple[Figure, np.ndarray]:
    rows = -(-count // ACROSS)
    figure, axes = style.panels(rows, min(count, ACROSS), 0.4 + height * rows)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, axes.flat[:count]


def _title(parameter: object) -> str:
    return (
        str(parameter).replace("theta_", "").replace("weight_", "").replace("_", " ").capitalize()
    )


def behaviour(trials: pd.DataFrame) -> Figure:
    by_round = trials.groupby(["participant", "round"])
    if "arm" in trials:
        before, title = by_round["arm"].shift(), "Share of switches"
        changed = (trials["arm"] != before).astype(float).where(before.notna())
    else:
        changed = ~trials.duplicated(["participant", "round", "x", "y"])
        title = "Share of new tiles"
    choices = trials.assign(changed=changed)
    choices = choices[~choices["revealed"]] if "revealed" in choices else choices
    choices["trial"] = choices.groupby(["participant", "round"]).cumcount() + 1
    if choices["condition"].nunique() > MOST_CONDITIONS:
        choices["condition"] = "all conditions"
    figure, (axes,) = style.panels(1, 2, 2.9)
    looks = style.looks(choices["condition"])
    for panel, (column, label) in zip(
        axes, {"reward": "Reward", "changed": title}.items(), strict=True
    ):
        for condition, own in choices.groupby("condition"):
            look, name = (
                looks[str(condition)],
                style.counted(str(condition), own["participant"].nunique()),
            )
            style.band(panel, own, column, color=look.colour, linestyle=look.dashes, label=name)
        panel.set(xlabel="Choice", ylabel=label)
        style.whole_ticks(panel, "x")
    style.one_legend(figure, axes[0], 4)
    return figure


def intervals(intervals: pd.DataFrame, logged: Collection[str]) -> Figure:
    parameters = intervals.groupby("parameter", sort=False)
    figure, axes = _grid_of(len(parameters), 2.1)
    for panel, (name, own) in zip(axes, parameters, strict=True):
        own = own.sort_values("estimate").reset_index()
        own = own.iloc[:: -(-len(own) // MOST_PEOPLE)]
        panel.vlines(own.index + 1, own["low"], own["high"], color="C0", alpha=0.4, linewidth=0.8)
        panel.plot(own.index + 1, own["estimate"], ".", color="black", markersize=3)
        if name in logged:
            panel.set_yscale("log")
        elif own["high"].max() > 30:
            panel.set_yscale("symlog", linthresh=1)
            panel.set_ylim(bottom=min(-0.1, 1.3 * own["low"].min()))
        panel.set_title(_title(name))
        style.whole_ticks(panel, "x")
    figure.supxlabel("Participants, in order of the estimate")
    return figure


def recovered(pairs: pd.DataFrame, logged: Collection[str]) -> Figure:
    parameters = pairs.dropna().groupby("parameter", sort=False)
    if not len(parameters):
        return style.nothing_to_show("Everybody chose at random, so there is nothing to recover.")
    figure, axes = _grid_of(len(parameters), 2.2)
    for panel, (name, own) in zip(axes, parameters, strict=True):
        sides, title = own[["generating", "recovered"]], _title(name)
        if name in logged:
            sides, title = np.log(sides), f"Log {title.lower()}"
        style.against_diagonal(panel, sides["generating"], sides["recovered"])
        varies = sides.nunique().min() > 1
        tau = (
            f"τ = {stats.kendalltau(*sides.T.to_numpy()).statistic:.2f}" if varies else "no spread"
        )
        panel.set_title(f"{title}: {tau}")
    figure.supxlabel(f"The participant's fit, which the agent played with (n = {len(own)})")
    figure.supylabel("Recovered")
    return figure
