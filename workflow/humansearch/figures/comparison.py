"""Models against one another."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Rectangle

from humansearch.analysis.comparison import best_counts, by_person, held_out_r2
from humansearch.figures import style

Labels = Mapping[str, str]
AIC = "AIC (lower is better)"


def aic(model_labels: Labels, fixed: str, freed: str, **fits: pd.DataFrame) -> Figure:
    """`freed` is `fixed` with its length-scale fitted. As in the thesis, only it competes."""
    scores, people = by_person(fits, "aic"), next(iter(fits.values())).set_index("participant")
    chance = 2 * people["chance_nll"].median()
    figure, below = _boxes(scores, people["condition"], model_labels, chance, AIC)
    left, right = below.subplots(1, 2)
    _wins(left, _counts(scores.drop(columns=fixed) / 2), len(scores), model_labels)
    gains = people.assign(gain=scores[fixed] - scores[freed]).reset_index()
    looks = style.looks(gains["condition"])
    style.people_by_group(right, gains, "gain", "condition", looks, "median")
    right.axvline(0, color="black", linewidth=0.6)
    right.set(title="Fitting the length-scale", xlabel="Fall in the general model's AIC")
    return figure


def held_out(model_labels: Labels, **crossval: pd.DataFrame) -> Figure:
    conditions = next(iter(crossval.values())).groupby("participant")["condition"].first()
    quantity = "Held-out pseudo-R² (higher is better)"
    figure, below = _boxes(held_out_r2(crossval), conditions, model_labels, 0, quantity)
    _wins(below.subplots(), _counts(by_person(crossval, "nll")), len(conditions), model_labels)
    return figure


def long_scores(
    model_labels: Labels,
    scores: pd.DataFrame,
    measures: pd.DataFrame,
    column: str,
) -> Figure:
    """`scores` has a row for each person and model; `column` is `aic` or `last_round_r2`."""
    wide = scores.pivot(index="participant", columns="model", values=column)
    wide = wide[scores["model"].unique()]
    conditions = scores.groupby("participant")["condition"].first()
    if column == "aic":
        name, chance, quantity = "aic", 2 * scores["chance_nll"].median(), AIC
    else:
        name, chance, quantity = "held_out", 0, "Last round's pseudo-R² (higher is better)"
        wide = wide.clip(lower=-1)
    figure, below = _boxes(wide, conditions, model_labels, chance, quantity)
    contests = {"ablations.": "General against its parts", "": "All the models"}
    for panel, (contest, title) in zip(below.subplots(1, 2), contests.items(), strict=True):
        start = f"{contest}{name}_best."
        rows = measures[measures["measure"].str.startswith(start)]
        wins = dict(
            zip(rows["measure"].str.removeprefix(start), rows["value"] * rows["n"], strict=True)
        )
        in_order = {model: wins[model] for model in wide if model in wins}
        _wins(panel, in_order, len(wide), model_labels, title)
    return figure


def _counts(losses: pd.DataFrame) -> dict[str, float]:
    return {model: each.value * each.n for model, each in best_counts(losses).items()}


def _wins(
    panel: Axes, wins: Mapping[str, float], people: int, labels: Labels, title: str = "Best model"
) -> None:
    bars = panel.barh([labels[model] for model in wins], list(wins.values()), color=style.GREY)
    panel.bar_label(bars, fmt="%.0f", padding=2, size=8)
    panel.set(title=title, xlabel=f"People for whom it is best, of {people}")
    panel.set(xlim=(0, 1.08 * people), ylim=(len(wins) - 0.4, -0.6))
    style.whole_ticks(panel, "x")


def _boxes(
    scores: pd.DataFrame, conditions: pd.Series, labels: Labels, chance: float, quantity: str
) -> tuple[Figure, SubFigure]:
    """The figure, and an empty part of it under the boxes."""
    groups, palette = scores.groupby(conditions), style.colours(sorted(conditions.unique()))
    rows = -(-len(groups) // 2)
    height = 0.8 + rows * (0.3 + 0.38 * scores.shape[1])
    figure, (above, below) = style.tiers(height, 0.9 + 0.2 * scores.shape[1])
    grid = above.subplots(rows, min(len(groups), 2), sharex=True, sharey=True, squeeze=False)
    for spare in grid.flat[len(groups) :]:
        spare.remove()
    axes = grid.flat[: len(groups)]
    places = np.arange(scores.shape[1])
    for panel, (condition, group) in zip(axes, groups, strict=True):
        lines = {"medianprops": {"linewidth": 1.5}, "linewidth": 0.8, "color": "black"}
        sns.boxplot(group, orient="h", width=0.6, fill=False, showfliers=False, ax=panel, **lines)
        style.strips(panel, group, 3.3, orient="h", color=palette[condition], alpha=0.85)
        panel.axvline(chance, label="Choosing at random", **style.REFERENCE_LINE)
        panel.set(title=style.counted(condition, len(group)), xlabel=quantity, ylabel="")
        panel.label_outer()
    axes[0].set_yticks(places, [labels[model] for model in scores])
    style.one_legend(above, axes[0])
    return figure, below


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

    figure, axes = style.panels(shown["model"].nunique(), shown["trial"].nunique(), 3.7)
    for row, (model, maps) in zip(axes, shown.groupby("model", sort=False), strict=True):
        for panel, (trial, tiles) in zip(row, maps.groupby("trial"), strict=True):
            grid = tiles.pivot(index="y", columns="x", values="probability")
            image = panel.imshow(grid, norm=norm, cmap="Blues")
            before = clicks[clicks["trial"] < trial]
            x, y = clicks.set_index("trial").loc[trial, ["x", "y"]]
            earlier = {"color": "black", "mec": "white", "mew": 0.3, "linestyle": ""}
            panel.plot(
                *before[["x", "y"]][:-1].T.to_numpy(), ".", ms=3.5, label="Earlier tiles", **earlier
            )
            panel.plot(
                *before[["x", "y"]][-1:].T.to_numpy(), "D", ms=3.5, label="Previous tile", **earlier
            )
            # A frame, so that the tile's own colour shows.
            corner = (x - 0.6, y - 0.6)
            panel.add_patch(
                Rectangle(corner, 1.2, 1.2, fill=False, ec="C5", zorder=3, label="Tile chosen")
            )
            style.as_board(panel, *grid.shape[::-1])
            panel.set_title(f"Choice {trial}\np = {grid.loc[y, x]:.3f}", fontsize=8.5)
        row[0].set_ylabel(model_labels[model].replace(", ", ",\n"), fontsize=8)
    figure.colorbar(image, ax=axes, label="Probability of choosing", shrink=0.8)
    figure.suptitle(
        f"Participant {participant}, round {number}: better predicted by “{model_labels[favoured]}”"
    )
    style.one_legend(figure, axes[0, -1])
    return figure
