"""The general model's fitted parameters."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style
from humansearch.figures.selection import Pick, Where, described, matching, picked


def weight_histograms(fits: pd.DataFrame, where: Where | None = None, title: str = "") -> Figure:
    group = matching(fits[~fits["random"]], where)
    if group.empty:
        return style.nothing_to_show(f"Nobody with weights matches: {described(where)}.")
    conditions = group["condition"].unique()
    colour = style.condition_colours(fits)[conditions[0]] if len(conditions) == 1 else style.GREY
    weights = fits.filter(regex="^weight_")
    lowest = -1 if (weights < 0).any(axis=None) else 0
    figure, axes = style.panels(2, 3, 4, sharey=True)
    for panel, column in zip(axes.flat, weights, strict=False):
        style.histogram(panel, group[column], np.linspace(lowest, 1, 21), colour)
        panel.set_xlabel(f"{column.removeprefix('weight_').capitalize()} weight")
        note = f"mean {group[column].mean():.2f}\nzero for {(group[column] == 0).sum()}"
        panel.text(1, 0.97, note, transform=panel.transAxes, ha="right", va="top", fontsize=8)
    last = axes[-1, -1]
    style.histogram(last, np.log(group["temperature"]), 10, colour)
    last.set_xlabel("Log temperature")
    last.locator_params(axis="x", nbins=4)
    figure.suptitle(style.counted(title or described(where) or "Everybody", len(group)))
    return figure


def weight_bars(part: SubFigure, fits: pd.DataFrame, titles: Sequence[str]) -> None:
    """A panel for each row."""
    weights = fits.filter(regex="^weight_")
    names = weights.columns.str.removeprefix("weight_").str.capitalize()
    (axes,) = part.subplots(1, len(fits), sharex=True, sharey=True, squeeze=False)
    for panel, row, title in zip(axes, weights.fillna(0).to_numpy(), titles, strict=True):
        panel.bar_label(panel.barh(names, row, color=style.GREY), fmt="%.2f", fontsize=8, padding=2)
        panel.set_title(title, fontsize=8.5)
        panel.set_xlabel("Weight")
        panel.margins(x=0.28)
    axes[0].invert_yaxis()


def example_weights(
    people: pd.DataFrame, picks: Sequence[Pick], twins: pd.DataFrame | None = None
) -> Figure:
    chosen = picked(people, picks)
    if chosen.empty:
        return style.nothing_to_show(f"Nobody matches: {described(picks[0]['where'])}.")
    titles = [f"Participant {participant}" for participant in chosen["participant"]]
    if twins is not None:
        agents = chosen[["participant"]].merge(twins)
        titles += [f"Recovered from the agent of {each}" for each in agents["participant"]]
        chosen = pd.concat([chosen, agents])
    temperatures = chosen["temperature"]
    figure, (part,) = style.tiers(2.3)
    weight_bars(
        part,
        chosen,
        [f"{t}\ntemperature {each:.3f}" for t, each in zip(titles, temperatures, strict=True)],
    )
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


def length_scales(fits: pd.DataFrame, true_scale_fits: pd.DataFrame) -> Figure:
    truths = true_scale_fits.groupby("condition")["length_scale"].first()
    palette = style.condition_colours(fits)
    figure, axes = style.panels(len(palette), 1, 3.4, sharex=True, sharey=True)
    bins = np.arange(0, max(fits["length_scale"].max(), truths.max()) + 0.25, 0.125)
    for (panel,), (condition, group) in zip(axes, fits.groupby("condition"), strict=True):
        scales = group["length_scale"]
        style.histogram(panel, scales, bins, palette[condition])
        panel.axvline(scales.mean(), color="black", label=f"Mean, {scales.mean():.2f}")
        panel.axvline(
            truths[condition], color="black", linestyle="--", label=f"True, {truths[condition]:g}"
        )
        panel.set_title(style.counted(condition, len(group)))
        panel.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    panel.set_xlabel("Fitted length-scale (tiles)")
    return figure
