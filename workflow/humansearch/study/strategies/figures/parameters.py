"""The general model's weights, by person and by condition."""

from collections.abc import Sequence

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.parameters import weight_bars
from humansearch.figures.selection import Pick, Where, described, matching, picked


def example_weights(
    people: pd.DataFrame, picks: Sequence[Pick], twins: pd.DataFrame | None = None
) -> Figure:
    chosen = picked(people, picks)
    if chosen.empty:
        return style.nothing_to_show(f"Nobody matches: {described(picks[0]['where'])}.")
    shown = chosen.assign(title="Participant " + chosen["participant"])
    if twins is not None:
        agents = chosen[["participant"]].merge(twins)
        agents["title"] = "Recovered from the agent of " + agents["participant"]
        shown = pd.concat([shown, agents], ignore_index=True)
    titles = shown["title"] + shown["temperature"].map("\ntemperature {:.3f}".format)
    figure, (part,) = style.tiers(2.3)
    weight_bars(part, shown, titles)
    return figure


def component_counts(fits: pd.DataFrame, where: Where) -> Figure:
    weights = matching(fits[~fits["random"]], where).filter(regex="^weight_")
    figure, ((panel,),) = style.panels(1, 1, 2.5)
    used, possible = (weights > 0).sum(axis="columns"), range(1, weights.shape[1] + 1)
    sns.countplot(x=used, order=possible, color=style.GREY, ax=panel)
    for bars in panel.containers:
        panel.bar_label(bars)
    panel.set(xlabel="Components with a positive weight", ylabel="Participants")
    panel.set_title(style.counted(described(where), len(weights)), pad=12)
    style.whole_ticks(panel)
    return figure


def weights_by_condition(fits: pd.DataFrame) -> Figure:
    shown, weights = fits[~fits["random"]].sort_values("condition"), fits.filter(regex="^weight_")
    conditions, palette = shown.groupby("condition"), style.condition_colours(fits)
    figure, (axes,) = style.panels(
        1, weights.shape[1], 1.1 + 0.42 * len(conditions), sharex=True, sharey=True
    )
    for panel, column in zip(axes, weights, strict=True):
        style.strips(panel, shown, x=column, y="condition", hue="condition", palette=palette)
        style.medians(panel, shown, x=column, y="condition")
        panel.set(title=column.removeprefix("weight_").capitalize(), xlabel="Weight", ylabel="")
    axes[0].set_yticks(
        range(len(conditions)), [style.counted(name, len(group)) for name, group in conditions]
    )
    return figure
