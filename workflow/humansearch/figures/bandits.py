"""A bandit dataset's choices, against each model's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from humansearch.figures import style

LABELS = {
    "people": "Participants",
    "structure": "Structure learning",
    "gittins": "Independent",
    "coupled": "Coupled",
    "q_learning": "Q-learning",
    "q_learning_held_out": "Q-learning, held out",
    "greedy": "Independent, greedy",
}
LOOKS = {
    name: style.Look(colour, marker, dashes)
    for name, colour, marker, dashes in zip(
        LABELS,
        ("black", "C0", "C1", "C2", "C3", "C3", "C1"),
        "*o^sDdv",
        ("-", *style.DASHES, ":", ":"),
        strict=True,
    )
}
KINDS = {
    "all": "All trials",
    "diagnostic": "Diagnostic",
    "under_exploring": "Under-exploring",
    "over_exploring": "Over-exploring",
    "task_learning": "Task-learning",
}
NO_RATES = "This needs diagnostic trials whose two true rates are known, and differ."
FEWEST_TRIALS = 10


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
        _rates(six[5], rates[(rates["condition"] == condition) & (rates["kind"] == "diagnostic")])
        six[5].set_xlabel("Prediction rate")
    label = "Share of choices of the better arm"
    figure.colorbar(image, ax=axes, label=label, location="bottom", shrink=0.5, pad=0.02)
    return figure


def by_belief(bins: pd.DataFrame) -> Figure:
    bins = bins[bins["trials"] >= FEWEST_TRIALS]
    if bins.empty:
        return style.nothing_to_show(NO_RATES)
    conditions = bins.groupby("condition")
    figure, axes = style.panels(len(conditions), 2, 0.5 + 2.6 * len(conditions))
    for (left, right), (condition, of_condition) in zip(axes, conditions, strict=True):
        table = of_condition.pivot(index="belief", columns="chooser")
        for chooser in list(LABELS)[:4]:
            look, shares = LOOKS[chooser], table["better"][chooser]
            common = {"color": look.colour, "marker": look.marker, "markersize": 4.5}
            error = table["error"][chooser] if chooser == "people" else None
            left.errorbar(
                table.index, shares, error, ls=look.dashes, label=LABELS[chooser], **common
            )
            if chooser != "people":
                right.plot(shares, table["better"]["people"], linestyle="", **common)
        right.plot([0, 1], [0, 1], **style.REFERENCE_LINE)
        left.set(xlabel="Belief in coupling", ylabel="Share of choices of the better arm")
        left.set(title=style.capital(condition), xlim=(0, 1), ylim=(0, 1))
        right.set(xlabel="A model's share", ylabel="The participants' share")
    style.one_legend(figure, axes[0, 0])
    return figure


def by_kind(rates: pd.DataFrame, kinds: Sequence[str]) -> Figure:
    conditions = rates.groupby("condition")
    figure, axes = style.panels(
        len(conditions), len(kinds), 0.4 + 1.9 * len(conditions), sharey=True
    )
    for row, (condition, of_condition) in zip(axes, conditions, strict=True):
        for panel, kind in zip(row, kinds, strict=True):
            _rates(panel, of_condition[of_condition["kind"] == kind])
            panel.set_title(f"{KINDS[kind]}\n{panel.get_title('left')}")
        row[0].set_ylabel(style.capital(condition))
    figure.supxlabel("Prediction rate")
    return figure


def _rates(panel: Axes, rates: pd.DataFrame) -> None:
    if not rates["trials"].any():
        panel.text(
            0.5,
            0.5,
            "No trial was\nof this kind",
            ha="center",
            va="center",
            transform=panel.transAxes,
        )
        panel.tick_params(left=False, bottom=False, labelbottom=False)
        panel.spines[:].set_visible(False)
        return
    for place, row in enumerate(rates.itertuples()):
        look = LOOKS[row.model]
        panel.plot([row.low, row.high], [place] * 2, color=look.colour)
        panel.plot(row.rate, place, look.marker, color=look.colour, markersize=4.5)
    panel.axvline(0.5, **style.REFERENCE_LINE)
    panel.set_yticks(range(len(rates)), rates["model"].map(LABELS))
    panel.set(xlim=(-0.05, 1.05), ylim=(len(rates) - 0.5, -0.5))
    panel.set_title(f"{rates['trials'].max():,} trials")


def pooled(population: pd.DataFrame, people: pd.DataFrame) -> Figure:
    labels, parameters = (
        list(population["label"].unique()),
        population.groupby("parameter", sort=False),
    )
    columns = min(len(parameters), 4)
    rows = -(-len(parameters) // columns)
    figure, axes = style.panels(rows, columns, rows * (1.0 + 0.55 * len(labels)), sharey=True)
    for spare in axes.flat[len(parameters) :]:
        spare.remove()
    for panel, (name, estimates) in zip(axes.flat, parameters, strict=False):
        style.strips(
            panel,
            people[people["parameter"] == name],
            2.5,
            x="median",
            y="label",
            order=labels,
            color="C0",
            alpha=0.45,
        )
        places = estimates["label"].map(labels.index)
        panel.hlines(places, estimates["low"], estimates["high"], color="black", zorder=4)
        panel.plot(estimates["median"], places, "D", color="black", markersize=4, zorder=4)
        panel.set(xlabel=str(name).replace("_", " ").capitalize(), ylabel="")
        if name == "gain":
            panel.set_xscale("log")
            panel.xaxis.set(
                major_locator=ticker.LogLocator(subs=(1, 3)),
                major_formatter="{x:g}",
                minor_formatter=ticker.NullFormatter(),
            )
        if name == "stickiness":
            panel.axvline(0, **style.REFERENCE_LINE)
    trusted = population.groupby("label")["reliable"].all()
    axes[0, 0].set_yticks(
        range(len(labels)), [n + "\n(UNRELIABLE)" * (not trusted[n]) for n in labels]
    )
    axes[0, 0].set(title=f"By {population['method'].iloc[0]}", ylim=(len(labels) - 0.5, -0.5))
    return figure
