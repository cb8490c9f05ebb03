"""What a planned study could find. Every bar is a 95% interval, for the luck of the simulation."""

import textwrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from humansearch.figures import style

TESTS = {"power": ("Power", 0.8), "false_positive_rate": ("False-positive rate", 0.05)}


def with_designs(results: pd.DataFrame) -> pd.DataFrame:
    """The figures take this, in which each size has a name."""
    names = results["rounds"].astype(str) + " rounds of " + results["choices"].astype(str)
    return results.assign(design=names.str.replace("^1 rounds", "1 round", regex=True))


def _bars(rows: pd.DataFrame) -> list[pd.Series]:
    return [(rows[end] - rows["value"]).abs() for end in ("low", "high")]


def tests(results: pd.DataFrame, paired: bool) -> Figure:
    figure, (axes,) = style.panels(1, 2, 3.1)
    for panel, (quantity, (title, usual)) in zip(axes, TESTS.items(), strict=True):
        designs = results[results["quantity"] == quantity].groupby("design", sort=False)
        for place, (design, rows) in enumerate(designs):
            rows = rows.sort_values("participants")
            sizes = rows["participants"]
            marker = style.MARKERS[place % len(style.MARKERS)]
            panel.errorbar(sizes, rows["value"], _bars(rows), marker=marker, ms=4, label=design)
        panel.axhline(usual, **style.REFERENCE_LINE)
        label = "Participants" if paired else "Participants in each group"
        panel.set(title=title, xlabel=label, xticks=sizes)
    axes[0].set_ylim(0, 1.02)
    axes[1].set_ylim(0, max(0.2, axes[1].get_ylim()[1]))
    style.one_legend(figure, axes[0], 4)
    return figure


def recovery(results: pd.DataFrame) -> Figure:
    rows = results[results["quantity"] == "recovery"]
    figure, ((panel,),) = style.panels(
        1, 1, 1.2 + rows["of"].nunique() * (0.2 + 0.07 * rows["design"].nunique())
    )
    _dots(panel, rows)
    panel.set_xlabel("Kendall's τ between true and fitted values")
    style.one_legend(figure, panel, 4)
    return figure


def confusion(results: pd.DataFrame) -> Figure:
    makers = results[results["quantity"].str.startswith("chosen for ")].groupby(
        "quantity", sort=False
    )
    figure, (axes,) = style.panels(1, len(makers), 1.5 + 0.45 * len(makers), sharey=True)
    for panel, (quantity, rows) in zip(axes, makers, strict=True):
        _dots(panel, rows)
        panel.set_title(
            "Played by:\n"
            + textwrap.fill(str(quantity).removeprefix("chosen for "), 16, break_long_words=False)
        )
    axes[len(axes) // 2].set_xlabel("Share of agents that each model fits best, by AIC")
    style.one_legend(figure, axes[0], 4)
    return figure


def _dots(panel: Axes, rows: pd.DataFrame) -> None:
    names = list(rows["of"].unique())
    designs = rows.groupby("design", sort=False)
    for place, (design, dots) in enumerate(designs):
        heights = dots["of"].map(names.index) + 0.7 * ((place + 0.5) / len(designs) - 0.5)
        marker = style.MARKERS[place % len(style.MARKERS)]
        panel.errorbar(dots["value"], heights, xerr=_bars(dots), fmt=marker, ms=4, label=design)
    panel.set_yticks(range(len(names)), [style.capital(name.replace("_", " ")) for name in names])
    panel.set(xlim=(min(-0.03, rows["value"].min() - 0.05), 1.03), ylim=(len(names) - 0.5, -0.5))
