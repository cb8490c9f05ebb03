"""Colours and panel parts that every figure shares."""

from collections.abc import Iterable, Sequence
from itertools import product
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib import rcParams
from matplotlib.artist import setp
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.image import AxesImage
from matplotlib.ticker import MaxNLocator

WIDTH = 7.2  # inches: two columns of a journal page
GREY = "#666666"
LINE_POINTS = 10.5  # from one line of a title to the next
SIGNED = "RdBu"  # the palette for values on both sides of zero
REFERENCE_LINE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.1}
MARKERS = "o^sDv"
DASHES = ("-", "--", "-.", ":")
# Not the first colours of the cycle, which stand for the conditions.
STRATEGY_COLOURS = {"Full-Explore": "C2", "Explore-Exploit": "C5"}


class Look(NamedTuple):
    colour: str
    marker: str
    dashes: str


def panels(rows: int, columns: int, height: float, **options: object) -> tuple[Figure, np.ndarray]:
    """A figure and its axes, as a (rows, columns) array."""
    figure = Figure(figsize=(WIDTH, height))
    return figure, figure.subplots(rows, columns, squeeze=False, **options)  # type: ignore[call-overload]


def tiers(*heights: float) -> tuple[Figure, list[SubFigure]]:
    """A figure in parts, one under another, which can differ in their columns."""
    figure = Figure(figsize=(WIDTH, sum(heights)))
    parts = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)
    return figure, list(parts[:, 0])


def letter_panels(figure: Figure) -> None:
    """Each letter stands left of the first line of its panel's title."""
    shown = [
        panel
        for panel in figure.axes
        if panel.get_visible() and panel.axison and panel.get_label() != "<colorbar>"
    ]
    if len(shown) < 2:
        return
    letters = map("".join, product(["", *ascii_lowercase], ascii_lowercase))
    for panel, letter in zip(shown, letters, strict=False):
        rise = rcParams["axes.titlepad"] + LINE_POINTS * panel.get_title("left").count("\n")
        panel.annotate(
            letter,
            (0, 1),
            (-4, rise),
            xycoords="axes fraction",
            textcoords="offset points",
            ha="right",
            weight="bold",
            size=10,
        )


def colours(names: Iterable[str]) -> dict[str, str]:
    cycle = rcParams["axes.prop_cycle"].by_key()["color"]
    return {name: cycle[index % len(cycle)] for index, name in enumerate(names)}


def condition_colours(table: pd.DataFrame) -> dict[str, str]:
    return colours(sorted(table["condition"].unique()))


def looks(names: Iterable[str]) -> dict[str, Look]:
    """Each group's look. Shape and dashes repeat what colour says."""
    ordered = sorted(set(names))
    if set(ordered) <= set(STRATEGY_COLOURS):
        palette, ordered = STRATEGY_COLOURS, list(STRATEGY_COLOURS)
    else:
        palette = colours(ordered)
    return {
        name: Look(palette[name], MARKERS[place % len(MARKERS)], DASHES[place % len(DASHES)])
        for place, name in enumerate(ordered)
    }


def facets(count: int, height: float, **options: object) -> tuple[Figure, np.ndarray]:
    """So many panels, two to a row, each row `height` tall."""
    rows = -(-count // 2)
    figure, axes = panels(rows, min(count, 2), 0.6 + rows * (height - 0.6), **options)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, axes.flat[:count]


def counted(name: str, people: int) -> str:
    return f"{capital(name)} (n = {people})"


def capital(text: object) -> str:
    """The other letters stay as they are, since a label may be a user's."""
    return str(text)[:1].upper() + str(text)[1:]


def stamp(figure: Figure, text: str) -> None:
    """Says where the data came from, above the figure's top right corner."""
    if text:
        colour = "#B04A00" if "simulat" in text.lower() else GREY
        figure.text(0.995, 1.005, text, ha="right", va="bottom", fontsize=8, color=colour)


def whole_ticks(axes: Axes, axis: str = "y", most: int = 5) -> None:
    getattr(axes, f"{axis}axis").set_major_locator(
        MaxNLocator(most, integer=True, steps=[1, 2, 5, 10])
    )


def strips(axes: Axes, table: pd.DataFrame, size: float = 3, **options: Any) -> None:
    """A dot for each row, parted by jitter."""
    np.random.seed(0)  # noqa: NPY002 (seaborn's jitter has no seed of its own)
    sns.stripplot(
        table, **{"jitter": 0.25, "alpha": 0.7, "legend": False} | options, size=size, ax=axes
    )


def medians(axes: Axes, table: pd.DataFrame, x: str, y: str) -> None:
    """A black bar across each strip."""
    bar = {
        "marker": "|",
        "markersize": 18,
        "markeredgewidth": 1.5,
        "linestyle": "none",
        "zorder": 4,
    }
    sns.pointplot(table, x=x, y=y, estimator="median", errorbar=None, color="black", ax=axes, **bar)


def people_by_group(
    axes: Axes,
    people: pd.DataFrame,
    column: str,
    group: str,
    palette: dict[str, Look],
    centre: str = "mean",
) -> None:
    """A row of dots for each group, with a black bar at its mean or median."""
    shown = people.dropna(subset=[column, group])
    order = [name for name in palette if name in set(people[group])]
    colour_of = {name: look.colour for name, look in palette.items()}
    if len(shown):
        strips(axes, shown, x=column, y=group, order=order, hue=group, palette=colour_of)
    centres = shown.groupby(group)[column].agg(centre).reindex(order)
    axes.plot(centres, range(len(order)), "|", color="black", markersize=14, mew=1.5, zorder=4)
    axes.set_yticks(range(len(order)), map(capital, order))
    axes.set(xlabel="", ylabel="", ylim=(len(order) - 0.5, -0.5))


def violins(
    axes: Axes, samples: Sequence[pd.Series], places: Sequence[float], colour: str, width: float
) -> None:
    """Each sample's kernel density, with a bar between its quartiles and a dot at its median."""
    for sample, place in zip(samples, places, strict=True):
        if sample.nunique() > 1:
            shape = axes.violinplot(sample.to_numpy(), [place], widths=width, showextrema=False)
            setp(shape["bodies"], facecolor=colour, alpha=0.55, linewidth=0)
    low, middle, high = np.transpose([each.quantile([0.25, 0.5, 0.75]) for each in samples])
    axes.vlines(places, low, high, color="black", linewidth=1.1)
    axes.plot(places, middle, "o", color="black", mfc="white", markersize=3, mew=0.7)


def histogram(axes: Axes, values: pd.Series, bins: Any, colour: str) -> None:
    sns.histplot(x=values.to_numpy(), bins=bins, color=colour, alpha=1, edgecolor="white", ax=axes)
    axes.set_ylabel("Participants")
    whole_ticks(axes)


def as_board(axes: Axes, width: int, height: int) -> None:
    axes.set(xticks=[], yticks=[], xlim=(-0.5, width - 0.5), ylim=(-0.5, height - 0.5), aspect=1)
    axes.spines[:].set(visible=True, color=GREY, linewidth=0.6)


def band(axes: Axes, choices: pd.DataFrame, column: str, **options: Any) -> None:
    """A mean over people at each choice, ± one standard error. Each person is averaged first."""
    curves = choices.groupby(["trial", "participant"], as_index=False)[column].mean()
    shading = {"alpha": 0.2, "linewidth": 0}
    sns.lineplot(
        curves,
        x="trial",
        y=column,
        errorbar="se",
        err_kws=shading,
        legend=False,
        ax=axes,
        **options,
    )
    axes.set(xlabel="", ylabel="")


def dots(
    axes: Axes, table: pd.DataFrame, x: str, y: str, hue: str, palette: dict[str, Look]
) -> None:
    """A scatter plot of groups, with no legend of its own."""
    colours, markers = ({name: look[place] for name, look in palette.items()} for place in (0, 1))
    sns.scatterplot(
        table,
        x=x,
        y=y,
        hue=hue,
        hue_order=list(palette),
        style=hue,
        palette=colours,
        markers=markers,
        linewidth=0.5,
        ax=axes,
    )
    axes.legend().remove()


def against_diagonal(axes: Axes, x: pd.Series, y: pd.Series) -> None:
    """A scatter plot whose axes share one scale, with the line on which the two are equal."""
    axes.scatter(x, y, s=10, color="C0", alpha=0.6, linewidth=0)
    ends = [min(x.min(), y.min()), max(x.max(), y.max())]
    axes.plot(ends, ends, **REFERENCE_LINE)


def write_on_cells(axes: Axes, image: AxesImage, pattern: str, size: float) -> None:
    """Each cell's value, in black or white as its colour needs."""
    for (y, x), value in np.ma.ndenumerate(np.ma.asarray(image.get_array())):
        colour = "black" if np.mean(image.cmap(image.norm(value))[:3]) > 0.5 else "white"
        axes.text(x, y, pattern.format(value), ha="center", va="center", size=size, color=colour)


def one_legend(figure: Figure | SubFigure, axes: Axes, columns: int = 5) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def nothing_to_show(reason: str) -> Figure:
    """Its label goes into the PNG, and lets a report give the reason in place of a picture."""
    figure = Figure(figsize=(WIDTH, 1))
    figure.set_label(reason)
    figure.text(0.5, 0.5, reason, ha="center", va="center")
    return figure
