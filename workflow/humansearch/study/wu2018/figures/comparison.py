"""Chapter 5's models against one another."""

import pandas as pd
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from humansearch.analysis.comparison import by_person, held_out_r2
from humansearch.figures import style
from humansearch.figures.comparison import AIC, Labels, score_boxes, win_bars
from humansearch.figures.selection import matching
from humansearch.inference.selection import winners

EARLIER = {"color": "black", "ms": 3.5, "mec": "white", "mew": 0.3}


def aic(model_labels: Labels, fixed: str, freed: str, **fits: pd.DataFrame) -> Figure:
    """`freed` is `fixed` with its length-scale fitted. As in the thesis, only it competes."""
    scores, people = by_person(fits, "aic"), next(iter(fits.values())).set_index("participant")
    chance = 2 * people["chance_nll"].median()
    rows, columns = style.pair()
    figure, below = score_boxes(scores, people["condition"], model_labels, chance, AIC, rows)
    left, right = below.subplots(rows, columns)
    win_bars(left, winners(scores.drop(columns=fixed) / 2).sum(), len(scores), model_labels)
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
    wins = winners(by_person(crossval, "nll")).sum()
    win_bars(below.subplots(), wins, len(conditions), model_labels)
    return figure


def prediction_maps(
    model_labels: Labels,
    predictions: pd.DataFrame,
    trials: pd.DataFrame,
    condition: str,
    favoured: str,
    choices: list[int],
) -> Figure:
    shown = matching(predictions, {"condition": condition, "favoured": favoured, "trial": choices})
    if shown.empty:
        return style.nothing_to_show(
            f"“{model_labels[favoured]}” predicts nobody on {condition} grids better."
        )
    participant, number = shown.iloc[0][["participant", "round"]]
    clicks = matching(trials, {"participant": participant, "round": number})
    norm = PowerNorm(0.5, 0, shown["probability"].max())

    figure, axes = style.panels(shown["model"].nunique(), shown["trial"].nunique(), 3.7)
    for row, (model, maps) in zip(axes, shown.groupby("model", sort=False), strict=True):
        for panel, (trial, tiles) in zip(row, maps.groupby("trial"), strict=True):
            grid = tiles.pivot(index="y", columns="x", values="probability")
            image = panel.imshow(grid, norm=norm, cmap="Blues")
            before = clicks[clicks["trial"] < trial]
            x, y = clicks.set_index("trial").loc[trial, ["x", "y"]]
            panel.plot("x", "y", ".", data=before[:-1], label="Earlier tiles", **EARLIER)
            panel.plot("x", "y", "D", data=before[-1:], label="Previous tile", **EARLIER)
            # A frame, so that the tile's own colour shows.
            corner = (x - 0.6, y - 0.6)
            panel.add_patch(
                Rectangle(corner, 1.2, 1.2, fill=False, ec="C5", zorder=3, label="Tile chosen")
            )
            style.as_board(panel, *grid.shape[::-1])
            panel.set_title(f"Choice {trial}\np = {grid.loc[y, x]:.3f}", fontsize=style.scaled(8.5))
        row[0].set_ylabel(model_labels[model].replace(", ", ",\n"), fontsize=style.scaled(8))
    figure.colorbar(image, ax=axes, label="Probability of choosing", shrink=0.8)
    figure.suptitle(
        f"Participant {participant}, round {number}: better predicted by “{model_labels[favoured]}”"
    )
    style.one_legend(figure, axes[0, -1])
    return figure
