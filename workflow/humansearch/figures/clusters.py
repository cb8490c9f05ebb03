"""Strategy clusters."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style
from humansearch.figures.parameters import weight_bars


def _plot_ranks(panel: Axes, ranks: pd.DataFrame, **options: str) -> None:
    sns.lineplot(
        ranks,
        x="k",
        y="rank",
        errorbar="se",
        err_style="bars",
        err_kws={"capsize": 2},
        legend=False,
        ax=panel,
        **options,
    )
    panel.set(
        xticks=ranks["k"].unique(),
        xlabel="Number of clusters",
        ylabel="Mean held-out rank (1 is best)",
        ylim=(0.7, ranks["k"].nunique() + 0.3),
    )


def _ridge_label(ridge: float, main: bool) -> str:
    return np.format_float_positional(ridge) + (" (main setting)" if main else "")


def choice_of_k(ranks: pd.DataFrame, members: pd.DataFrame) -> Figure:
    figure, ((left, right),) = style.panels(1, 2, 2.9)
    ranks, members = ranks[ranks["main"]], members[members["compared"]]
    _plot_ranks(left, ranks, marker="o", color="black")
    left.set_title(f"{ranks['repeat'].nunique()} repeats of cross-validation")
    k = members["k"].iloc[0]
    style.histogram(right, members["probability"], np.linspace(1 / k, 1, 21), style.GREY)
    right.set(
        title=f"A split into {k} clusters",
        xlabel="Probability of the assigned cluster",
    )
    return figure


def k_by_floor(ranks: pd.DataFrame) -> Figure:
    figure, ((panel,),) = style.panels(1, 1, 3)
    for index, ((ridge, main), group) in enumerate(ranks.groupby(["covariance_floor", "main"])):
        marker = style.MARKERS[index % len(style.MARKERS)]
        _plot_ranks(panel, group, marker=marker, label=_ridge_label(ridge, main))
    figure.legend(title="Covariance floor", loc="outside right center")
    return figure


def centres(centres: pd.DataFrame, stability: pd.DataFrame | None = None) -> Figure:
    figure, (part,) = style.tiers(2.5)
    _centres(part, centres, stability)
    return figure


def centres_and_members(
    centres: pd.DataFrame, members: pd.DataFrame, people: pd.DataFrame
) -> Figure:
    """Under the centres: who is in each cluster, and what they earned."""
    placed = people.merge(members.loc[members["compared"], ["participant", "cluster"]])
    figure, (above, between, below) = style.tiers(2.2, 1.9, 1.5)
    _centres(above, centres)
    for panel, column in zip(between.subplots(1, 2), ("condition", "strategy"), strict=True):
        _shares(panel, placed, column)
        panel.set_title(f"By {column}")
    style.one_legend(between, panel)
    panel = below.subplots()
    style.people_by_group(panel, placed, "mean_reward", "cluster", style.looks(placed["cluster"]))
    panel.set_xlabel("Mean reward")
    return figure


def _centres(part: SubFigure, centres: pd.DataFrame, stability: pd.DataFrame | None = None) -> None:
    compared = centres[centres["compared"]]
    titles = compared["cluster"] + "\nn = " + compared["people"].astype(str)
    if stability is not None:
        overlap = compared["cluster"].map(stability.set_index("cluster")["stability"])
        titles += overlap.map(", stability {:.2f}".format)
    weight_bars(part, compared, list(titles))


def criteria(criteria: pd.DataFrame) -> Figure:
    figure, ((left, right),) = style.panels(1, 2, 3.1)
    for index, ((ridge, main), group) in enumerate(criteria.groupby(["covariance_floor", "main"])):
        look = {"marker": style.MARKERS[index % len(style.MARKERS)], "markersize": 4}
        left.plot(
            group["k"], group["bic"] - group["bic"].iloc[0], label=_ridge_label(ridge, main), **look
        )
        right.plot(group["k"], group["silhouette"], **look)
    left.set_ylabel("BIC less that of one cluster (lower is better)")
    right.set_ylabel("Silhouette (higher is better)")
    for panel in (left, right):
        panel.set(xlabel="Number of clusters", xticks=criteria["k"].unique())
    figure.legend(title="Covariance floor", loc="outside lower center", ncols=5)
    return figure


def embedding(people: pd.DataFrame, hue: str) -> Figure:
    placed = people.dropna(subset="cluster")
    figure, ((panel,),) = style.panels(1, 1, 4.2)
    names = {
        name: style.counted(name, (placed[hue] == name).sum()) for name in style.looks(placed[hue])
    }
    looks = {names[name]: look for name, look in style.looks(placed[hue]).items()}
    style.dots(
        panel, placed.assign(group=placed[hue].map(names)), "tsne_x", "tsne_y", "group", looks
    )
    panel.set(xticks=[], yticks=[], xlabel="Map axis 1 (no units)", ylabel="Map axis 2")
    figure.legend(loc="outside right center")
    return figure


def shares(people: pd.DataFrame) -> Figure:
    figure, ((panel,),) = style.panels(1, 1, 1.3 + 0.4 * people["condition"].nunique())
    _shares(panel, people, "condition")
    style.one_legend(figure, panel)
    return figure


def _shares(panel: Axes, people: pd.DataFrame, column: str) -> None:
    counts = pd.crosstab(people[column], people["cluster"])
    totals = counts.sum(axis="columns")
    labels = [style.counted(name, total) for name, total in totals.items()]
    left = totals * 0.0
    for name, look in style.looks(counts.columns).items():
        widths = counts[name] / totals
        bars = panel.barh(labels, widths, left=left, color=look.colour, label=name, ec="white")
        numbers = [str(count or "") for count in counts[name]]
        panel.bar_label(bars, numbers, label_type="center", color="white", weight="bold")
        left += widths
    panel.set(xlabel="Share of participants", xlim=(0, 1))
    panel.invert_yaxis()


def null_test(null: pd.DataFrame) -> Figure:
    (sample,) = null[null["weights"] == "sample"].itertuples()
    kinds = {"true": "True\nweights", "fitted": "Fitted\nweights"}
    figure, (axes,) = style.panels(1, 3, 3.1)
    titles = {
        "k": "Clusters, by BIC",
        "bic_gain": "BIC gained over one cluster",
        "zero_share": "Share of exact zeros",
    }
    for panel, (column, title) in zip(axes, titles.items(), strict=True):
        style.strips(
            panel,
            null,
            3.8,
            x="weights",
            y=column,
            order=list(kinds),
            color="C3",
            alpha=1,
            clip_on=False,
        )
        panel.collections[0].set_label("A simulated population without types")
        panel.axhline(
            getattr(sample, column), color="black", zorder=1, label="The sample's own fits"
        )
        panel.set_xticks(range(len(kinds)), kinds.values())
        panel.set(title=title, xlabel="", ylabel="", ylim=(0, None))
    style.whole_ticks(axes[0])
    style.one_legend(figure, axes[0])
    return figure
