"""What the particle filters scored, and where their particles went."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style
from humansearch.figures.selection import matching
from humansearch.study.adaptation.effects import Estimate
from humansearch.study.adaptation.figures import sequences
from humansearch.study.adaptation.figures.sequences import Mark

NOT_RUN = "particle_filter.run leaves out the models of this figure."
# Any less variance is as good as none, and is drawn at the edge.
LEAST_VARIANCE = 1e-5


def scores(
    curves: pd.DataFrame,
    rounds: pd.DataFrame,
    effects: pd.DataFrame,
    shown: Sequence[Mapping[str, str]],
    marks: Sequence[Mark] = (),
) -> Figure:
    """One curve for each of `shown`, which picks a model, a condition and perhaps a block.
    Beside them are the agents' scores over each whole block."""
    picks = [curve for where in shown if not (curve := matching(curves, where)).empty]
    if not picks:
        return style.nothing_to_show(NOT_RUN)
    widths = [1.5 if style.is_narrow() else 2.4, 1]
    figure, ((panel, beside),) = style.panels(1, 2, 3.6, sharey=True, width_ratios=widths)
    # Without our own extra condition, the colours are those of the datasets' figures.
    looks, labels = style.looks(set(curves["condition"]) - {"Brightness Only"}), _labels(effects)
    for curve in picks:
        model, condition, agents = curve.iloc[0][["model", "condition", "agents"]]
        curve = curve.assign(round=curve["round"] - curve["round"].min() + 1)
        label = style.counted(f"{condition}: {labels[model].lower()}", agents)
        sequences.curve(panel, curve, looks[condition], label)
    sequences.mark_blocks(panel, curve)
    panel.set(title="Mean over agents", xlabel="Grid, choice by choice", ylabel="Score")
    _whole_blocks(beside, [matching(rounds, where) for where in shown], looks, marks)
    sequences.legend(figure, 2)
    return figure


def _whole_blocks(
    panel: Axes, picks: list[pd.DataFrame], looks: dict[str, style.Look], marks: Sequence[Mark]
) -> None:
    blocks = [played for pick in picks for _, played in pick.groupby("block", sort=False)]
    names = []
    for place, played in enumerate(blocks):
        condition, block = played.iloc[0][["condition", "block"]]
        agents = played.groupby("participant")["score"].mean()
        style.violins(panel, agents, pd.Series(place, agents.index), looks[condition].colour, 0.7)
        sequences.mark_people(panel, played.assign(round=place), marks, condition)
        names.append(textwrap.fill(condition if len(picks) > 1 else block, 10))
    panel.set_xticks(range(len(names)), names)
    panel.set_title("Each agent's whole block")


def by_grid(
    rounds: pd.DataFrame,
    effects: pd.DataFrame,
    rows: Mapping[str, Sequence[str]],
    conditions: Sequence[str],
    marks: Sequence[Mark] = (),
    tested: Mapping[str, str] | None = None,
) -> Figure:
    """A row of panels for each list of models, and a column for each condition. Under them is a
    panel for each effect in `tested`, which gives its title."""
    labels = _labels(effects)
    lists = {title: kept for title, all_ in rows.items() if (kept := [*filter(labels.get, all_)])}
    if not lists:
        return style.nothing_to_show(NOT_RUN)
    grids = rounds.groupby(["model", "condition", "round", "block"], as_index=False)["score"]
    table = grids.agg(score="median", margin=_margin)
    widths = [1 + table.loc[table["condition"] == name, "round"].max() for name in conditions]
    height, last_height = (3.1, 5.1) if style.is_narrow() else (2.6, 3.9)
    figure, strips = style.tiers(*[height] * len(lists), *([last_height] if tested else []))
    for strip, (title, models) in zip(strips, lists.items(), strict=False):
        axes = strip.subplots(1, len(conditions), sharey=True, width_ratios=widths, squeeze=False)
        for panel, condition in zip(axes[0], conditions, strict=True):
            for place, model in enumerate(models):
                medians = matching(table, {"model": model, "condition": condition})
                panel.errorbar(
                    # Side by side, so that no model hides another.
                    medians["round"] + 0.12 * (place - (len(models) - 1) / 2),
                    medians["score"],
                    medians["margin"],
                    marker=style.MARKERS[place % len(style.MARKERS)],
                    markersize=style.scaled(3.5),
                    linewidth=1,
                    label=labels[model],
                )
            sequences.mark_blocks(panel, medians, upright=style.is_narrow())
            sequences.mark_people(panel, medians, marks, condition)
            panel.set_title(condition)
        axes[0, 0].set_ylabel(f"{title}\nMedian score")
        sequences.legend(strip, 3 if marks else 2)
    if tested:
        listed = [model for models in lists.values() for model in models]
        # A model in several rows, such as the ceiling, comes last.
        models = list(dict.fromkeys(reversed(listed)))[::-1]
        _against_thresholds(strips[-1], effects, models, tested)
    return figure


def _margin(scores: pd.Series) -> float:
    return Estimate.median_of(scores).margin


def _against_thresholds(
    part: SubFigure, effects: pd.DataFrame, models: Sequence[str], tested: Mapping[str, str]
) -> None:
    half = -(-len(tested) // 2)
    rows, columns = (half, 2) if style.is_narrow() else (2, half)
    axes = part.subplots(rows, columns, sharey=True).ravel()
    places = range(len(models))
    for panel, (effect, title) in zip(axes, tested.items(), strict=False):
        estimates = effects[effects["effect"] == effect].set_index("model").loc[list(models)]
        threshold, band = estimates.iloc[0][["threshold", "band"]]
        ends = threshold - band, threshold + band
        panel.axvspan(*ends, color="C4", alpha=0.3, linewidth=0, label="Too near to call")
        panel.axvline(threshold, label="Our threshold", **style.REFERENCE_LINE)
        panel.hlines(places, estimates["low"], estimates["high"], color="black")
        label = "A filter's value, and its 95% interval"
        panel.plot(estimates["value"], places, "o", color="black", markersize=3, label=label)
        panel.set_title(title, size=style.scaled(8.5))
        panel.grid(axis="y", color="#EEEEEE")
        panel.locator_params(axis="x", nbins=4)
    axes[0].set_yticks(places, estimates["label"])
    axes[0].set_ylim(len(models) - 0.5, -0.5)
    style.one_legend(part, axes[0])


def clouds(
    clouds: pd.DataFrame,
    rounds: pd.DataFrame,
    effects: pd.DataFrame,
    shown: Sequence[Mapping[str, str]],
) -> Figure:
    """A row for each of `shown`: the first particles, and those at the end of each block."""
    picks, labels = [w for w in shown if not matching(clouds, w).empty], _labels(effects)
    if not picks:
        return style.nothing_to_show(NOT_RUN)
    ends = [matching(rounds, w).groupby("block", sort=False)["round"].max() for w in picks]
    size = (len(picks), 1 + max(map(len, ends)), 0.4 + 1.9 * len(picks))
    figure, axes = style.panels(*size, sharex=True, sharey=True)
    limits = (LEAST_VARIANCE / 2, 2)
    for row, where, last in zip(axes, picks, ends, strict=True):
        moments = {"At the start": 0} | {
            textwrap.fill(f"After {block.lower()}", 18): n for block, n in last.items()
        }
        for panel, (title, after) in zip(row, moments.items(), strict=False):
            particles = matching(clouds, {**where, "after_round": after})
            x, y = (
                particles[term].clip(lower=LEAST_VARIANCE) for term in ("location", "brightness")
            )
            panel.scatter(x, y, 6, np.where(y > x, "C1", "C0"), alpha=0.5, linewidth=0)
            panel.plot(limits, limits, **style.REFERENCE_LINE)
            panel.set(xscale="log", yscale="log", xlim=limits, ylim=limits)
            panel.set(xticks=[1e-4, 1e-2, 1])
            panel.set_title(
                f"{title}\n{(y > x).mean():.0%} favour brightness", size=style.scaled(8)
            )
            panel.minorticks_off()
        row[0].set_ylabel(f"{where['condition']}\n{labels[where['model']]}", size=style.scaled(8))
    figure.supxlabel("Variance that a particle puts down to location")
    figure.supylabel("Variance that it puts down to brightness")
    return figure


def _labels(effects: pd.DataFrame) -> dict[str, str]:
    return dict(zip(effects["model"], effects["label"], strict=True))
