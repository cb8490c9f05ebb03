"""Simulated examples of the task and of a GP."""

import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.illustrations import belief


def example_grids(grids: pd.DataFrame) -> Figure:
    conditions = grids.groupby(["condition", "length_scale"])
    figure, axes = style.panels(len(conditions), grids["grid"].nunique(), 2.2 * len(conditions))
    for row, ((condition, scale), group) in zip(axes, conditions, strict=True):
        for panel, (_, grid) in zip(row, group.groupby("grid"), strict=True):
            rewards = grid.pivot(index="y", columns="x", values="reward")
            image = panel.imshow(rewards, vmin=0, vmax=100)
            style.as_board(panel, *rewards.shape[::-1])
        row[0].set_ylabel(f"{condition.capitalize()} (length-scale {scale:g})")
    figure.colorbar(image, ax=axes, label="Reward", shrink=0.7)
    figure.suptitle("Simulated reward grids")
    return figure


def gp_predictions(curves: pd.DataFrame) -> Figure:
    scales = curves.groupby("length_scale", sort=False)
    figure, (axes,) = style.panels(1, len(scales), 3, sharey=True)
    for panel, (scale, curve) in zip(axes, scales, strict=True):
        belief(panel, curve)
        bound = curve["mean"] + curve["sd"]
        panel.plot(curve["x"], bound, color="C1", lw=2, label="Upper confidence bound (β = 1)")
        panel.set(title=f"Assumed length-scale {scale:g}", xlabel="Position (tiles)")
    axes[0].set_ylabel("Reward (arbitrary units)")
    figure.suptitle("A simulated reward function")
    style.one_legend(figure, axes[0])
    return figure
