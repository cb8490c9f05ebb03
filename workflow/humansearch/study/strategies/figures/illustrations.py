"""Simulated examples of the method's parts."""

from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.illustrations import belief

ACQUISITIONS = {
    "ucb": "Upper bound (β = 2)",
    "thompson": "Thompson sampling",
    "expected_improvement": "Expected improvement",
}


def line_samples(samples: pd.DataFrame, name: str) -> Figure:
    priors = samples[samples["lines"] == name].groupby("panel", sort=False)
    figure, (axes,) = style.panels(1, len(priors), 2.2, sharey=True)
    for panel, (title, lines) in zip(axes, priors, strict=True):
        look = {"palette": sns.color_palette(n_colors=lines["sample"].nunique()), "lw": 1.1}
        sns.lineplot(
            lines, x="x", y="value", hue="sample", estimator=None, legend=False, ax=panel, **look
        )
        panel.set(title=title, xlabel="Position")
    axes[0].set_ylabel("Value")
    return figure


def optimisation_steps(steps: pd.DataFrame) -> Figure:
    before, after = (steps[steps["stage"] == stage] for stage in ("before", "after"))
    figure = style.blank(5.6)
    axes = figure.subplot_mosaic([["before"] * 3, list(ACQUISITIONS), ["after"] * 3])
    beliefs = {
        "before": (before, "First, fit a GP to what has been seen"),
        "after": (after, "Then observe the point with the highest upper bound, and fit again"),
    }
    for stage, (curve, title) in beliefs.items():
        belief(axes[stage], curve)
        axes[stage].set(title=title, ylabel="Reward", xlabel="Position")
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
    figure, (axes,) = style.panels(
        1, len(boards), min(3.4, 0.9 + style.room() * style.FULL_INCHES / len(boards))
    )
    for panel, (title, tiles) in zip(axes, boards, strict=True):
        values = tiles.pivot(index="y", columns="x", values="value")
        scale = _scale((shown if one_scale else tiles)["value"])
        written = {"annot": numbers, "fmt": ".0f", "annot_kws": {"size": style.scaled(7)}}
        sns.heatmap(values, cbar=False, rasterized=True, ax=panel, **written, **scale)
        # A tile's centre is half a unit from its corner.
        seen = tiles.loc[tiles["seen"], ["x", "y"]] + 0.5
        panel.scatter(seen["x"], seen["y"], 40 / len(boards), "white", ec="black", linewidth=0.5)
        style.as_board(panel, *values.shape[::-1])
        panel.set(
            title=title, xlabel="", ylabel="", xlim=(0, values.shape[1]), ylim=(0, len(values))
        )
        if not numbers:
            bar = figure.colorbar(
                panel.collections[0], location="bottom", shrink=0.8, aspect=14, pad=0.03
            )
            bar.ax.locator_params(nbins=3)
    return figure


def _scale(values: pd.Series) -> dict[str, Any]:
    if values.min() < 0:
        reach = values.abs().max()
        return {"cmap": style.SIGNED, "vmin": -reach, "vmax": reach}
    return {"cmap": "cividis", "vmin": values.min(), "vmax": values.max()}
