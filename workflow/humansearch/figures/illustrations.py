"""Simulated examples of the task and of a GP."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style

ACQUISITIONS = {
    "ucb": "Upper bound (β = 2)",
    "thompson": "Thompson sampling",
    "expected_improvement": "Expected improvement",
}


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
        x, mean, sd = curve["x"], curve["mean"], curve["sd"]
        seen = curve[curve["observed"]]
        panel.plot(x, curve["truth"], color=style.GREY, linestyle="--", label="True function")
        panel.plot(x, mean, color="C0", label="GP mean ± 1 SD")
        panel.fill_between(x, mean - sd, mean + sd, color="C0", alpha=0.15, linewidth=0)
        panel.plot(x, mean + sd, color="C1", linewidth=2, label="Upper confidence bound (β = 1)")
        panel.plot(seen["x"], seen["truth"], "o", color="black", label="Observation")
        panel.set(title=f"Assumed length-scale {scale:g}", xlabel="Position (tiles)")
    axes[0].set_ylabel("Reward (arbitrary units)")
    figure.suptitle("A simulated reward function")
    style.one_legend(figure, axes[0])
    return figure


def line_samples(samples: pd.DataFrame, name: str) -> Figure:
    priors = samples[samples["lines"] == name].groupby("panel", sort=False)
    figure, (axes,) = style.panels(1, len(priors), 2.2, sharey=True)
    for panel, (title, lines) in zip(axes, priors, strict=True):
        panel.plot(lines.pivot(index="x", columns="sample", values="value"), linewidth=1.1)
        panel.set(title=title, xlabel="Position")
    axes[0].set_ylabel("Value")
    return figure


def optimisation_steps(steps: pd.DataFrame) -> Figure:
    before, after = (steps[steps["stage"] == stage] for stage in ("before", "after"))
    figure = Figure(figsize=(style.WIDTH, 5.6))
    axes = figure.subplot_mosaic([["before"] * 3, list(ACQUISITIONS), ["after"] * 3])
    beliefs = {
        "before": (before, "First, fit a GP to what has been seen"),
        "after": (after, "Then observe the point with the highest upper bound, and fit again"),
    }
    for stage, (curve, title) in beliefs.items():
        panel, seen = axes[stage], curve[curve["observed"]]
        x, mean, sd = curve["x"], curve["mean"], curve["sd"]
        panel.plot(x, curve["truth"], color=style.GREY, linestyle="--", label="True function")
        panel.plot(x, mean, color="C0", label="GP mean ± 1 SD")
        panel.fill_between(x, mean - sd, mean + sd, color="C0", alpha=0.15, linewidth=0)
        panel.plot(seen["x"], seen["truth"], "o", color="black", label="Observation")
        panel.set(title=title, ylabel="Reward", xlabel="Position")
    for column, title in ACQUISITIONS.items():
        axes[column].plot(before["x"], before[column], color="C1")
        axes[column].axvline(before.at[before[column].idxmax(), "x"], color="black", linewidth=1)
        axes[column].set(title=title, xlabel="Position")
    axes["ucb"].set_ylabel("Merit")
    style.one_legend(figure, axes["before"])
    return figure


def heat_maps(
    maps: pd.DataFrame, name: str, numbers: bool = False, one_scale: bool = False
) -> Figure:
    shown = maps[maps["maps"] == name]
    if shown.empty:
        return style.nothing_to_show(f"This config makes no maps of {name}.")
    boards = shown.groupby("panel", sort=False)
    figure, (axes,) = style.panels(1, len(boards), min(3.4, 0.9 + style.WIDTH / len(boards)))
    for panel, (title, tiles) in zip(axes, boards, strict=True):
        values = tiles.pivot(index="y", columns="x", values="value")
        image = panel.imshow(values, **_scale((shown if one_scale else tiles)["value"]))
        seen, area = tiles[tiles["seen"]], 40 / len(boards)
        panel.scatter(seen["x"], seen["y"], area, "white", edgecolor="black", linewidth=0.5)
        style.as_board(panel, *values.shape[::-1])
        panel.set_title(title)
        if numbers:
            style.write_on_cells(panel, image, "{:.0f}", 7)
        else:
            bar = figure.colorbar(
                image, ax=panel, location="bottom", shrink=0.8, aspect=14, pad=0.03
            )
            bar.ax.locator_params(nbins=3)
    return figure


def _scale(values: pd.Series) -> dict[str, Any]:
    if values.min() < 0:
        reach = values.abs().max()
        return {"cmap": style.SIGNED, "vmin": -reach, "vmax": reach}
    return {"vmin": values.min(), "vmax": values.max()}
