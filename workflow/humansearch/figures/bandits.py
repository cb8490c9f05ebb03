"""A bandit dataset's choices, against each model's."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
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
    "people": style.Look("black", "*", "-"),
    "structure": style.Look("C0", "o", "-"),
    "gittins": style.Look("C1", "^", "--"),
    "coupled": style.Look("C2", "s", "-."),
    "q_learning": style.Look("C3", "D", ":"),
    "q_learning_held_out": style.Look("C3", "d", ":"),
    "greedy": style.Look("C1", "v", ":"),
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


def by_belief(bins: pd.DataFrame) -> Figure:
    """Choices of the better arm, against the belief in coupling and against each model's."""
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
                people = table["better"]["people"]
                right.plot(shares, people, linestyle="", label=f"_{LABELS[chooser]}", **common)
        right.plot([0, 1], [0, 1], **style.REFERENCE_LINE)
        left.set(xlabel="Belief in coupling", ylabel="Share of choices of the better arm")
        left.set(title=style.capital(condition), xlim=(0, 1), ylim=(0, 1))
        right.set(xlabel="A model's share", ylabel="The participants' share")
    style.one_legend(figure, axes[0, 0])
    return figure


def by_kind(rates: pd.DataFrame, kinds: Sequence[str]) -> Figure:
    """The models' prediction rates: a row for each condition, and a column for each kind."""
    conditions = rates.groupby("condition")
    figure, axes = style.panels(
        len(conditions), len(kinds), 0.4 + 1.9 * len(conditions), sharey=True
    )
    for row, (condition, of_condition) in zip(axes, conditions, strict=True):
        for panel, kind in zip(row, kinds, strict=True):
            rate_intervals(panel, of_condition[of_condition["kind"] == kind])
            panel.set_title(f"{KINDS[kind]}\n{panel.get_title('left')}")
        row[0].set_ylabel(style.capital(condition))
    figure.supxlabel("Prediction rate")
    return figure


def rate_intervals(panel: Axes, rates: pd.DataFrame) -> None:
    """Each model's prediction rate, with its interval."""
    if not rates["trials"].any():
        centred: dict[str, Any] = {"ha": "center", "va": "center", "transform": panel.transAxes}
        panel.text(0.5, 0.5, "No trial was\nof this kind", **centred)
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
