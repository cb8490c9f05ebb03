"""How results move with the settings, and candidate reasons for what did not replicate."""

import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from humansearch.analysis import verdicts as names
from humansearch.figures import style

Labels = Mapping[str, str]

# Shape repeats what colour says.
VERDICT_MARKS = {
    names.REPLICATED: ("C0", "o"),
    names.PARTLY: ("C1", "^"),
    names.NOT_REPLICATED: ("C5", "X"),
    names.INCONCLUSIVE: (style.GREY, "s"),
    names.NOT_RUN: (style.GREY, "_"),
}


def verdict_grid(verdicts: pd.DataFrame) -> Figure:
    """The headline claims, and every claim whose verdict moves."""
    moves = verdicts.groupby("id")["changed"].transform("any")
    shown = verdicts[moves | verdicts["headline"]]
    rows, claims = pd.factorize(shown["claim"])
    columns, settings = pd.factorize(shown["setting"])
    figure, ((panel,),) = style.panels(1, 1, 2.4 + 0.3 * len(claims))
    for verdict, (colour, marker) in VERDICT_MARKS.items():
        here = (shown["verdict"] == verdict).to_numpy()
        if here.any():
            panel.scatter(
                columns[here],
                rows[here],
                color=colour,
                marker=marker,
                s=42,
                label=verdict.capitalize(),
            )
    changed = shown["changed"].to_numpy()
    panel.scatter(
        columns[changed],
        rows[changed],
        s=190,
        marker="s",
        color="#e4e4e4",
        zorder=0.9,
        label="Differs from the main settings",
    )
    panel.set_yticks(range(len(claims)), [textwrap.fill(claim, 62) for claim in claims], fontsize=7)
    panel.set_xticks(range(len(settings)), settings, rotation=90)
    panel.set(ylim=(len(claims) - 0.4, -0.6), xlim=(-0.6, len(settings) - 0.4))
    panel.tick_params(length=0, labeltop=True, labelbottom=False)
    panel.spines[:].set_visible(False)
    panel.grid(axis="y", color="#eeeeee")
    style.one_legend(figure, panel)
    return figure


def _stacked_counts(panel: Axes, counts: pd.DataFrame, model_labels: Labels) -> None:
    left = np.zeros(len(counts))
    for index, (model, colour) in enumerate(style.colours(model_labels).items()):
        if model in counts:
            bars = panel.barh(
                counts.index,
                counts[model],
                left=left,
                color=colour,
                edgecolor="white",
                label=model_labels[model],
            )
            texts = [f"{count:.0f}" if count else "" for count in counts[model]]
            panel.bar_label(
                bars,
                texts,
                label_type="center",
                fontsize=7.5,
                color="white" if index == 0 else "black",
            )
            left += counts[model].to_numpy()
    panel.set(xlabel="People for whom the model is best", ylim=(len(counts) - 0.4, -0.6))


def winners(model_labels: Labels, measures: pd.DataFrame) -> Figure:
    settings = measures["setting"].unique()
    figure, (axes,) = style.panels(1, 2, 1.4 + 0.27 * len(settings), sharey=True)
    for panel, prefix, title in zip(
        axes, ("aic_best.", "held_out_best."), ("By AIC", "On held-out rounds"), strict=True
    ):
        best = measures[measures["measure"].str.startswith(prefix)]
        best = best.assign(
            model=best["measure"].str.removeprefix(prefix), people=best["value"] * best["n"]
        )
        _stacked_counts(
            panel,
            best.pivot(index="setting", columns="model", values="people").loc[settings],
            model_labels,
        )
        panel.set_title(title)
    style.one_legend(figure, axes[1], columns=4)
    return figure


def paired_differences(
    model_labels: Labels, measures: pd.DataFrame, first: str, second: str
) -> Figure:
    figure, (axes,) = style.panels(1, 2, 1.3 + 0.24 * measures["setting"].nunique(), sharey=True)
    quantities = {
        "aic": "AIC\n(negative favours the first)",
        "held_out": "held-out pseudo-R²\n(positive favours the first)",
    }
    for panel, (score, quantity) in zip(axes, quantities.items(), strict=True):
        rows = measures[measures["measure"] == f"{score}_paired.{first}.{second}"]
        panel.plot(rows["value"], rows["setting"], "o", color="black")
        panel.hlines(rows["setting"], rows["low"], rows["high"], color="black")
        panel.axvline(0, **style.REFERENCE_LINE)
        panel.set_xlabel(f"Median difference in {quantity}")
    axes[0].invert_yaxis()
    figure.suptitle(f"“{model_labels[first]}” less “{model_labels[second]}”, within each person")
    return figure


def reward_weight(weights: pd.DataFrame) -> Figure:
    means = weights.set_index("setting").filter(regex="^mean_").sort_index(axis="columns")
    figure, ((panel,),) = style.panels(1, 1, 1.2 + 0.21 * len(means))
    for index, column in enumerate(means):
        label = f"{column.removeprefix('mean_').capitalize()} grids"
        places = np.arange(len(means)) + 0.36 * (index - (means.shape[1] - 1) / 2)
        look = {"color": f"C{index}", "markersize": 4.5}
        panel.plot(means[column], places, style.MARKERS[index], label=label, **look)
        panel.axvline(means[column].iloc[0], color=f"C{index}", linestyle=":")
    panel.set_yticks(range(len(means)), means.index)
    panel.set(xlim=(-0.02, 1.02), xlabel="Mean reward weight", ylim=(len(means) - 0.4, -0.6))
    panel.grid(axis="y", color="#eeeeee")
    style.one_legend(figure, panel)
    return figure


def held_out_explanations(model_labels: Labels, scenarios: pd.DataFrame) -> Figure:
    figure, ((panel,),) = style.panels(1, 1, 1.2 + 0.27 * len(scenarios))
    _stacked_counts(panel, scenarios.set_index("scenario"), model_labels)
    style.one_legend(figure, panel)
    return figure
