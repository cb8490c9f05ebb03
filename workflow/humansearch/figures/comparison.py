"""Models against one another."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from humansearch.analysis.comparison import held_out_r2
from humansearch.figures import style

Labels = Mapping[str, str]


def aic(model_labels: Labels, **fits: pd.DataFrame) -> Figure:
    scores = pd.DataFrame(
        {model: fit.set_index("participant")["aic"] for model, fit in fits.items()}
    )
    people = next(iter(fits.values())).set_index("participant")
    chance = 2 * people["chance_nll"].median()
    return _boxes(scores, people["condition"], model_labels, chance, "AIC (lower is better)")


def held_out(model_labels: Labels, **crossval: pd.DataFrame) -> Figure:
    conditions = next(iter(crossval.values())).groupby("participant")["condition"].first()
    return _boxes(
        held_out_r2(crossval), conditions, model_labels, 0, "Held-out pseudo-R² (higher is better)"
    )


def long_scores(model_labels: Labels, scores: pd.DataFrame, column: str) -> Figure:
    """`scores` has a row for each person and model; `column` is `aic` or `last_round_r2`."""
    wide = scores.pivot(index="participant", columns="model", values=column)[
        scores["model"].unique()
    ]
    conditions = scores.groupby("participant")["condition"].first()
    if column == "aic":
        chance = 2 * scores["chance_nll"].median()
        return _boxes(wide, conditions, model_labels, chance, "AIC (lower is better)")
    quantity = "Last round's pseudo-R² (higher is better)"
    return _boxes(wide.clip(lower=-1), conditions, model_labels, 0, quantity)


def _boxes(
    scores: pd.DataFrame, conditions: pd.Series, labels: Labels, chance: float, quantity: str
) -> Figure:
    groups, palette = scores.groupby(conditions), style.colours(sorted(conditions.unique()))
    height = (1.2 + 0.5 * scores.shape[1]) / (1 if len(groups) < 3 else 1.4)
    figure, axes = style.facets(len(groups), height, sharex=True, sharey=True)
    places = np.arange(scores.shape[1])
    for panel, (condition, group) in zip(axes, groups, strict=True):
        lines = {"medianprops": {"linewidth": 1.5}, "linewidth": 0.8, "color": "black"}
        sns.boxplot(group, orient="h", width=0.6, fill=False, showfliers=False, ax=panel, **lines)
        style.strips(panel, group, 3.3, orient="h", color=palette[condition], alpha=0.85)
        panel.axvline(chance, label="Choosing at random", **style.REFERENCE_LINE)
        panel.set(title=style.counted(condition, len(group)), xlabel=quantity, ylabel="")
        panel.label_outer()
    axes[0].set_yticks(places, [labels[model] for model in scores])
    style.one_legend(figure, axes[0])
    return figure


def prediction_maps(
    model_labels: Labels,
    predictions: pd.DataFrame,
    trials: pd.DataFrame,
    condition: str,
    favoured: str,
    choices: Sequence[int],
) -> Figure:
    shown = predictions[
        (predictions["condition"] == condition) & (predictions["favoured"] == favoured)
    ]
    shown = shown[shown["trial"].isin(choices)]
    if shown.empty:
        return style.nothing_to_show(
            f"“{model_labels[favoured]}” predicts nobody on {condition} grids better."
        )
    participant, number = shown.iloc[0][["participant", "round"]]
    clicks = trials[(trials["participant"] == participant) & (trials["round"] == number)]
    norm = PowerNorm(0.5, 0, shown["probability"].max())

    figure, axes = style.panels(shown["model"].nunique(), shown["trial"].nunique(), 3.3)
    for row, (model, maps) in zip(axes, shown.groupby("model", sort=False), strict=True):
        for panel, (trial, tiles) in zip(row, maps.groupby("trial"), strict=True):
            grid = tiles.pivot(index="y", columns="x", values="probability")
            image = panel.imshow(grid, norm=norm, cmap="Blues")
            before = clicks[clicks["trial"] < trial]
            x, y = clicks.set_index("trial").loc[trial, ["x", "y"]]
            panel.scatter(
                before["x"],
                before["y"],
                s=9,
                c=before["trial"],
                cmap="Greys",
                vmin=-trial / 2,
                edgecolor="white",
                linewidth=0.3,
                label="Earlier tiles",
            )
            panel.plot(
                before["x"].tail(1),
                before["y"].tail(1),
                "o",
                color="C5",
                markersize=5,
                label="Previous tile",
            )
            panel.plot(
                x,
                y,
                "X",
                color="C1",
                markeredgecolor="black",
                markeredgewidth=0.5,
                markersize=7,
                label="Tile chosen",
            )
            style.as_board(panel, *grid.shape[::-1])
            panel.set_title(f"Choice {trial}: p = {grid.loc[y, x]:.3f}", fontsize=7.5)
        row[0].set_ylabel(model_labels[model].replace(", ", ",\n"), fontsize=8)
    figure.colorbar(image, ax=axes, label="Probability of choosing", shrink=0.8)
    figure.suptitle(
        f"Participant {participant}, round {number}: better predicted by “{model_labels[favoured]}”"
    )
    style.one_legend(figure, axes[0, -1])
    return figure
