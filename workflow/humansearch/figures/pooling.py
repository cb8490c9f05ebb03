"""Pooled fits."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from humansearch.figures import style
from humansearch.io import NO_CONDITION

NO_MODEL = "The config does not ask for this analysis on this dataset (hierarchical.plans)."


def with_method(table: pd.DataFrame) -> pd.DataFrame:
    """Each fit's label says how it was made, and whether it can be trusted."""
    doubt = np.where(table["reliable"], "", ", UNRELIABLE")
    return table.assign(label=table["label"] + "\n(" + table["method"] + doubt + ")")


def parameter_title(parameter: str) -> str:
    """A θ and its share of all the weights are different quantities."""
    kind, _, rest = parameter.partition("_")
    name = {"theta": f"θ for {rest}", "weight": f"{rest.capitalize()} weight"}.get(
        kind, parameter.capitalize()
    )
    return textwrap.fill(name.replace("h_scale", "h-scale").replace("_", " "), 12)


def draw_intervals(
    panel: Axes, rows: pd.DataFrame, places: Any, labels: list[str], label: str
) -> None:
    """Of one of several series, which stand side by side around each place."""
    index = labels.index(label)
    places = places + 0.7 * ((index + 0.5) / len(labels) - 0.5)
    marker = style.MARKERS[index % len(style.MARKERS)]
    panel.plot(rows["mean"], places, marker, color=f"C{index}", markersize=4, label=label)
    panel.hlines(places, rows["low"], rows["high"], color=f"C{index}", linewidth=1.2)


def individuals(population: pd.DataFrame, people: pd.DataFrame) -> Figure:
    """Each person's posterior median under each model, beside the population's median person."""
    typical = with_method(population[population["kind"] == "median_person"])
    labels = list(typical["label"].unique())
    parameters = typical.groupby("parameter", sort=False)
    figure, axes = style.facets(len(parameters), 1 + 0.55 * len(labels), 4, margin=0, sharey=True)
    for panel, (name, rows) in zip(axes, parameters, strict=True):
        dots = with_method(people[people["parameter"] == name])
        style.strips(panel, dots, 2.5, x="median", y="label", order=labels, color="C0", alpha=0.45)
        places = rows["label"].map(labels.index)
        panel.hlines(places, rows["low"], rows["high"], color="black", zorder=4)
        panel.plot(rows["median"], places, "D", color="black", markersize=4, zorder=4)
        panel.set(xlabel=str(name).replace("_", " ").capitalize(), ylabel="")
        if name == "gain":
            panel.set_xscale("log")
            panel.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
            panel.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
        if name == "stickiness":
            panel.axvline(0, **style.REFERENCE_LINE)
    axes[0].set_ylim(len(labels) - 0.5, -0.5)
    return figure


def groups(population: pd.DataFrame, kind: str, prefix: str) -> Figure:
    """Rows of one `kind`, for the parameters that start with `prefix`, and those that are no
    weight."""
    rows = population[population["kind"] == kind]
    conditions = rows["group"].str.startswith("condition: ")
    if rows.loc[conditions, "group"].str.match(f"condition: {NO_CONDITION}(,|$)").all():
        rows = rows[~conditions]  # the only condition is everybody
    weighs = rows["parameter"].str.startswith(("theta_", "weight_"))
    rows = with_method(rows[rows["parameter"].str.startswith(prefix) | ~weighs])
    if rows.empty:
        return style.nothing_to_show(NO_MODEL)
    names, parameters = list(rows["group"].unique()), rows.groupby("parameter", sort=False)
    labels = list(rows["label"].unique())
    across = len(parameters) if len(parameters) < 7 else 5
    height = 1.5 + len(names) * (0.22 + 0.11 * len(labels))
    figure, axes = style.facets(len(parameters), height, across, sharey=True)
    for panel, (parameter, fits) in zip(axes, parameters, strict=True):
        for label in labels:
            fit = fits[fits["label"] == label]
            draw_intervals(panel, fit, fit["group"].map(names.index), labels, label)
        panel.axvline(0, **style.REFERENCE_LINE)
        panel.set_title(parameter_title(parameter), fontsize=style.scaled(8.5))
        panel.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10], min_n_ticks=2))
        panel.xaxis.set_major_formatter("{x:g}")
        panel.tick_params(axis="x", labelrotation=90 if kind == "effect" else 0)
    axes[0].set_yticks(
        range(len(names)),
        [textwrap.fill(style.capital(name.replace("agegroup", "age group")), 24) for name in names],
    )
    axes[0].set_ylim(len(names) - 0.5, -0.5)
    style.one_legend(figure, axes[0], 4)
    return figure
