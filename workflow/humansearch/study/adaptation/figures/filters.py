"""What the particle filters scored, and where their particles went."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.selection import matching
from humansearch.study.adaptation.figures import sequences
from humansearch.study.adaptation.figures.sequences import Mark

NOT_RUN = "particle_filter.run leaves out the models of this figure."
# Any less variance is as good as none, and is drawn at the edge.
LEAST_VARIANCE = 1e-5


def scores(
    curves: pd.DataFrame,
    effects: pd.DataFrame,
    shown: Sequence[Mapping[str, str]],
    marks: Sequence[Mark] = (),
) -> Figure:
    """One curve for each of `shown`, which picks a model, a condition and perhaps a block."""
    picks = [own for where in shown if not (own := matching(curves, where)).empty]
    if not picks:
        return style.nothing_to_show(NOT_RUN)
    figure, ((panel,),) = style.panels(1, 1, 3.2)
    # Without our own extra condition, the colours are those of the datasets' figures.
    looks, labels = style.looks(set(curves["condition"]) - {"Brightness Only"}), _labels(effects)
    for own in picks:
        model, condition, agents = own.iloc[0][["model", "condition", "agents"]]
        own = own.assign(round=own["round"] - own["round"].min() + 1)
        label = style.counted(f"{condition}: {labels[model].lower()}", agents)
        sequences.curve(panel, own, looks[condition], label)
        sequences.mark_people(panel, own, marks, condition, named=len(picks) > 1)
    sequences.mark_blocks(panel, own)
    panel.set(xlabel="Grid, choice by choice", ylabel="Score")
    sequences.legend(figure, 2)
    return figure


def by_grid(
    rounds: pd.DataFrame,
    effects: pd.DataFrame,
    rows: Mapping[str, Sequence[str]],
    conditions: Sequence[str],
    marks: Sequence[Mark] = (),
) -> Figure:
    """A row of panels for each list of models, and a column for each condition."""
    labels = _labels(effects)
    lists = {title: kept for title, all_ in rows.items() if (kept := [*filter(labels.get, all_)])}
    if not lists:
        return style.nothing_to_show(NOT_RUN)
    means = rounds.groupby(["model", "condition", "round", "block"], as_index=False)["score"]
    table = means.agg(score="mean", error="sem")
    widths = [1 + table.loc[table["condition"] == name, "round"].max() for name in conditions]
    figure = Figure(figsize=(style.WIDTH, 2.6 * len(lists)))
    strips = figure.subfigures(len(lists), squeeze=False)[:, 0]
    for strip, (title, models) in zip(strips, lists.items(), strict=True):
        axes = strip.subplots(1, len(conditions), sharey=True, width_ratios=widths, squeeze=False)
        for panel, condition in zip(axes[0], conditions, strict=True):
            for place, model in enumerate(models):
                own = matching(table, {"model": model, "condition": condition})
                panel.errorbar(
                    *(own[column] for column in ("round", "score", "error")),
                    marker=style.MARKERS[place % len(style.MARKERS)],
                    markersize=3.5,
                    linewidth=1,
                    label=labels[model],
                )
            sequences.mark_blocks(panel, own)
            sequences.mark_people(panel, own, marks, condition)
            panel.set_title(condition)
        axes[0, 0].set_ylabel(f"{title}\nMean score of a grid")
        sequences.legend(strip, 2)
    return figure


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
    size = (len(picks), 1 + max(map(len, ends)), 0.4 + 1.7 * len(picks))
    figure, axes = style.panels(*size, sharex=True, sharey=True)
    limits = (LEAST_VARIANCE / 2, 2)
    for row, where, last in zip(axes, picks, ends, strict=True):
        moments = {"At the start": 0} | {f"After {block}": n for block, n in last.items()}
        for panel, (title, after) in zip(row, moments.items(), strict=False):
            own = matching(clouds, {**where, "after_round": after})
            x, y = (own[term].clip(lower=LEAST_VARIANCE) for term in ("location", "brightness"))
            panel.scatter(x, y, 6, np.where(y > x, "C1", "C0"), alpha=0.5, linewidth=0)
            panel.plot(limits, limits, **style.REFERENCE_LINE)
            panel.set(xscale="log", yscale="log", xlim=limits, ylim=limits)
            panel.set(title=f"{title}: {(y > x).mean():.0%}", xticks=[1e-4, 1e-2, 1])
            panel.minorticks_off()
        row[0].set_ylabel(f"{where['condition']}\n{labels[where['model']]}", size=8)
    figure.supxlabel("Variance that a particle puts down to location")
    figure.supylabel("Variance that it puts down to brightness")
    return figure


def _labels(effects: pd.DataFrame) -> dict[str, str]:
    return dict(zip(effects["model"], effects["label"], strict=True))
