"""Pooled fits."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from humansearch.figures import style
from humansearch.io import NO_CONDITION

STATISTICS = {"reward": "Mean reward", "new": "Share of new tiles", "step": "Step to a new tile"}
NO_MODEL = "The config does not ask for this analysis on this dataset (hierarchical.plans)."


def _marked(table: pd.DataFrame) -> pd.DataFrame:
    """Each fit's label says how it was made, and whether it can be trusted."""
    doubt = np.where(table["reliable"], "", ", UNRELIABLE")
    return table.assign(label=table["label"] + "\n(" + table["method"] + doubt + ")")


def _title(parameter: str) -> str:
    """A θ and its share of all the weights are different quantities."""
    kind, _, rest = parameter.partition("_")
    name = {"theta": f"θ for {rest}", "weight": f"{rest.capitalize()} weight"}.get(
        kind, parameter.capitalize()
    )
    return textwrap.fill(name.replace("h_scale", "h-scale").replace("_", " "), 12)


def _without_mixtures(people: pd.DataFrame) -> pd.DataFrame:
    mixtures = people.loc[people["parameter"].str.startswith("membership"), "model"]
    return people[~people["model"].isin(mixtures)]


def _intervals(panel: Axes, rows: pd.DataFrame, places: Any, labels: list[str], label: str) -> None:
    """Of one of several series, which stand side by side around each place."""
    index = labels.index(label)
    places = places + 0.7 * ((index + 0.5) / len(labels) - 0.5)
    marker = style.MARKERS[index % len(style.MARKERS)]
    panel.plot(rows["mean"], places, marker, color=f"C{index}", markersize=4, label=label)
    panel.hlines(places, rows["low"], rows["high"], color=f"C{index}", linewidth=1.2)


def shrinkage(people: pd.DataFrame) -> Figure:
    shown = _marked(_without_mixtures(people).query("not parameter.str.startswith('weight_')"))
    if shown.empty:
        return style.nothing_to_show(NO_MODEL)
    fits, names = shown.groupby("label", sort=False), list(shown["parameter"].unique())
    figure, axes = style.panels(len(fits), len(names), 0.6 + 1.8 * len(fits))
    for row, (label, fit) in zip(axes, fits, strict=True):
        for panel, name in zip(row, names, strict=True):
            rows = fit[fit["parameter"] == name]
            panel.set_visible(not rows.empty)
            if rows.empty:
                continue
            panel.vlines(rows["separate"], rows["low"], rows["high"], color="C0", alpha=0.3, lw=0.6)
            panel.plot(rows["separate"], rows["mean"], ".", color="C0", markersize=3)
            panel.axline((rows["mean"].mean(),) * 2, slope=1, **style.REFERENCE_LINE)
            panel.set_title(_title(name), fontsize=8.5)
            panel.locator_params(nbins=3)
        row[0].set_ylabel(label, fontsize=8)
    figure.supxlabel("A person's estimate when fitted alone")
    figure.supylabel("Their estimate when pooled")
    return figure


def individuals(population: pd.DataFrame, people: pd.DataFrame) -> Figure:
    """Each person's posterior median under each model, beside the population's median person."""
    typical = _marked(population[population["kind"] == "median_person"])
    labels = list(typical["label"].unique())
    parameters = typical.groupby("parameter", sort=False)
    figure, axes = style.facets(len(parameters), 1 + 0.55 * len(labels), 4, margin=0, sharey=True)
    for panel, (name, rows) in zip(axes, parameters, strict=True):
        dots = _marked(people[people["parameter"] == name])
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
    rows = _marked(rows[rows["parameter"].str.startswith(prefix) | ~weighs])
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
            _intervals(panel, fit, fit["group"].map(names.index), labels, label)
        panel.axvline(0, **style.REFERENCE_LINE)
        panel.set_title(_title(parameter), fontsize=8.5)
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


def types(population: pd.DataFrame, people: pd.DataFrame) -> Figure:
    mixtures = _marked(population[population["kind"] == "type"]).groupby("label", sort=False)
    if not len(mixtures):
        return style.nothing_to_show(NO_MODEL)
    figure, axes = style.panels(len(mixtures), 2, 2.9 * len(mixtures), width_ratios=[1, 1.6])
    for (left, right), (label, rows) in zip(axes, mixtures, strict=True):
        members = people[people["model"] == rows["model"].iloc[0]]
        names = list(rows["group"].unique())
        chances = members.pivot(index="participant", columns="parameter", values="mean")
        chances = chances[[f"membership: {name}" for name in names]].to_numpy()
        chances = chances[np.lexsort((-chances.max(axis=1), chances.argmax(axis=1)))]
        right.stackplot(range(len(chances) + 1), np.vstack([chances, chances[-1]]).T, step="post")
        weights = rows[rows["parameter"].str.startswith("weight_")]
        for name, centre in weights.groupby("group", sort=False):
            _intervals(left, centre, np.arange(len(centre)), names, name)
        left.axvline(0, **style.REFERENCE_LINE)
        left.set_yticks(range(len(centre)), centre["parameter"].map(_title))
        left.set(xlabel="Mean weight", title=label, ylim=(len(centre) - 0.5, -0.5))
        right.set(xlabel="Participants, sorted", ylabel="Probability of each type")
        right.set(xlim=(0, len(chances)), ylim=(0, 1))
        right.legend(*left.get_legend_handles_labels(), loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def checks(checks: pd.DataFrame) -> Figure:
    observed = checks[checks["source"] == "observed"].set_index("statistic")
    if len(observed) == len(checks):
        return style.nothing_to_show(NO_MODEL)
    agents = _marked(checks[checks["source"] != "observed"])
    agents["source"] = "Agents from a " + agents["source"] + " draw"
    fits = agents.groupby("label", sort=False)
    figure, axes = style.panels(len(fits), 3, 0.9 + 1.8 * len(fits), sharex="col", sharey="col")
    dots = {"palette": [style.GREY, "C0"], "markers": ["X", "o"], "s": 14, "linewidth": 0}
    star = {"color": "C5", "ms": 12, "mfc": "none", "mew": 1, "label": "Participants"}
    for row, (label, fit) in zip(axes, fits, strict=True):
        for panel, (statistic, title) in zip(row, STATISTICS.items(), strict=True):
            drawn = fit[fit["statistic"] == statistic]
            sns.scatterplot(
                drawn, x="mean", y="std", hue="source", style="source", ax=panel, **dots
            )
            panel.plot(*observed.loc[statistic, ["mean", "std"]], "*", **star)
            panel.get_legend().remove()
            panel.set(title=title, xlabel="", ylabel="")
        row[0].set_ylabel(f"{label}\nSD over people")
    axes[-1, 1].set_xlabel("Mean over people")
    style.one_legend(figure, axes[0, 0])
    return figure


def held_out(folds: pd.DataFrame) -> Figure:
    if folds.empty:
        return style.nothing_to_show(NO_MODEL)
    folds = _marked(folds.assign(reliable=folds.groupby("model")["converged"].transform("all")))
    gains = folds.assign(gain=folds["separate_nll"] - folds["pooled_nll"])
    models = gains.groupby("label", sort=False)
    figure, ((panel,),) = style.panels(1, 1, 1.2 + 0.55 * len(models))
    people = gains.groupby(["label", "participant"], sort=False, as_index=False)["gain"].sum()
    style.strips(panel, people, x="gain", y="label", color="C0")
    style.medians(panel, people, x="gain", y="label")
    panel.axvline(0, **style.REFERENCE_LINE)
    panel.set_xscale("symlog", linthresh=1, linscale=0.5)
    panel.xaxis.set_major_formatter("{x:g}")
    panel.set(xlabel="Nats gained by pooling, over a person's held-out rounds", ylabel="")
    return figure


def recovery(people: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    weights = summary[summary["parameter"].str.startswith("weight_")]
    figure, axes = style.panels(2, len(weights), 3.9, sharex="col", sharey="col")
    doubt = "" if summary["reliable"].all() else ", UNRELIABLE"
    sides = {"separate": "Fitted alone", "pooled": f"Pooled\n({summary['method'].iloc[0]}{doubt})"}
    for row, (side, label) in zip(axes, sides.items(), strict=True):
        for panel, (_, scores) in zip(row, weights.iterrows(), strict=True):
            rows = people[people["parameter"] == scores["parameter"]]
            panel.scatter(rows["truth"], rows[side], 3, "C0", alpha=0.4, lw=0)
            panel.axline((0, 0), slope=1, **style.REFERENCE_LINE)
            panel.set_title(
                f"{_title(scores['parameter'])}\nτ = {scores[f'tau_{side}']:.2f}", fontsize=8.5
            )
            panel.locator_params(nbins=3)
        row[0].set_ylabel(label)
    figure.supxlabel("True weight")
    return figure
