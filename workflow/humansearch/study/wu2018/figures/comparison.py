"""Chapter 5's models against one another."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from humansearch.analysis.comparison import best_counts, by_person, held_out_r2
from humansearch.figures import style
from humansearch.figures.comparison import AIC, Labels, score_boxes, win_bars


def aic(model_labels: Labels, fixed: str, freed: str, **fits: pd.DataFrame) -> Figure:
    """`freed` is `fixed` with its length-scale fitted. As in the thesis, only it competes."""
    scores, people = by_person(fits, "aic"), next(iter(fits.values())).set_index("participant")
    chance = 2 * people["chance_nll"].median()
    figure, below = score_boxes(scores, people["condition"], model_labels, chance, AIC)
    left, right = below.subplots(1, 2)
    win_bars(left, _counts(scores.drop(columns=fixed) / 2), len(scores), model_labels)
    gains = people.assign(gain=scores[fixed] - scores[freed]).reset_index()
    looks = style.looks(gains["condition"])
    style.people_by_group(right, gains, "gain", "condition", looks, "median")
    right.axvline(0, color="black", linewidth=0.6)
    right.set(title="Fitting the length-scale", xlabel="Fall in the general model's AIC")
    return figure


def held_out(model_labels: Labels, **crossval: pd.DataFrame) -> Figure:
    conditions = next(iter(crossval.values())).groupby("participant")["condition"].first()
    quantity = "Held-out pseudo-R² (higher is better)"
    figure, below = score_boxes(held_out_r2(crossval), conditions, model_labels, 0, quantity)
    win_bars(below.subplots(), _counts(by_person(crossval, "nll")), len(conditions), model_labels)
    return figure


def _counts(losses: pd.DataFrame) -> dict[str, float]:
    return {model: each.value * each.n for model, each in best_counts(losses).items()}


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
