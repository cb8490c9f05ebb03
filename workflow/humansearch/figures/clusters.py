"""Strategy clusters."""

from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style
from humansearch.figures.parameters import weight_bars


def plot_ranks(panel: Axes, ranks: pd.DataFrame, **options: Any) -> None:
    """Each K's mean rank, with its Monte Carlo error."""
    sns.lineplot(
        ranks,
        x="k",
        y="rank",
        errorbar="se",
        err_style="bars",
        err_kws={"capsize": 2},
        ax=panel,
        **options,
    )
    panel.set(
        xticks=ranks["k"].unique(),
        xlabel="Number of clusters",
        ylabel="Mean held-out rank (1 is best)",
        ylim=(0.7, ranks["k"].nunique() + 0.3),
    )


def by_ridge(table: pd.DataFrame) -> dict[str, Any]:
    """The options under which seaborn draws a line for each covariance ridge."""
    names = table["covariance_floor"].map(np.format_float_positional)
    names = names.mask(table["main"], names + " (main setting)").rename(None)
    return {"hue": names, "style": names, "markers": True, "dashes": False, "mec": "none"}


def choice_of_k(ranks: pd.DataFrame, members: pd.DataFrame) -> Figure:
    """The ranks at the main ridge, and how sure the assignments are at the compared K."""
    figure, ((left, right),) = style.panels(1, 2, 2.9)
    ranks, members = ranks[ranks["main"]], members[members["compared"]]
    plot_ranks(left, ranks, marker="o", color="black")
    left.set_title(f"{ranks['repeat'].nunique()} repeats of cross-validation")
    k = members["k"].iloc[0]
    style.histogram(right, members["probability"], np.linspace(1 / k, 1, 21), style.GREY)
    right.set(
        title=f"A split into {k} clusters",
        xlabel="Probability of the assigned cluster",
    )
    return figure


def centres(centres: pd.DataFrame, stability: pd.DataFrame | None = None) -> Figure:
    """The weights at each centre of the compared K."""
    figure, (part,) = style.tiers(2.5)
    centre_bars(part, centres, stability)
    return figure


def centre_bars(
    part: SubFigure, centres: pd.DataFrame, stability: pd.DataFrame | None = None
) -> None:
    """A panel of weights for each centre of the compared K."""
    compared = centres[centres["compared"]]
    titles = compared["cluster"] + "\nn = " + compared["people"].astype(str)
    if stability is not None:
        overlap = compared["cluster"].map(stability.set_index("cluster")["stability"])
        titles += overlap.map(", stability {:.2f}".format)
    weight_bars(part, compared, titles)


def share_bars(panel: Axes, people: pd.DataFrame, column: str) -> None:
    """A bar for each value of the column, split by cluster."""
    counts = pd.crosstab(people[column], people["cluster"])
    counts.index = [style.counted(name, n) for name, n in counts.sum(axis="columns").items()]
    style.stacked_bars(panel, counts, style.colours(counts.columns), as_shares=True)
    panel.set(xlabel="Share of participants", xlim=(0, 1))
