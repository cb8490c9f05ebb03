"""Models against one another."""

from collections.abc import Mapping

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style

Labels = Mapping[str, str]
AIC = "AIC (lower is better)"


def wins_in(measures: pd.DataFrame, prefix: str) -> pd.DataFrame:
    """The rows named PREFIX.MODEL, each with its `model` and the `people` for whom it is best."""
    rows = measures[measures["measure"].str.startswith(f"{prefix}.")]
    models = rows["measure"].str.removeprefix(f"{prefix}.")
    return rows.assign(model=models, people=rows["value"] * rows["n"])


def win_bars(
    panel: Axes, wins: pd.Series, people: int, labels: Labels, title: str = "Best model"
) -> None:
    """A bar for each model, of the people for whom it is best."""
    style.bars(panel, [labels[model] for model in wins.index], wins, "%.0f")
    panel.set(title=title, xlabel=f"People for whom it is best, of {people}")
    panel.set(xlim=(0, 1.08 * people), ylim=(len(wins) - 0.4, -0.6))
    style.whole_ticks(panel, "x")


def score_boxes(
    scores: pd.DataFrame,
    conditions: pd.Series,
    labels: Labels,
    chance: float,
    quantity: str,
    rows_below: int = 1,
) -> tuple[Figure, SubFigure]:
    """The figure, and an empty part of it under the boxes."""
    groups, palette = scores.groupby(conditions), style.colours(sorted(conditions.unique()))
    rows = -(-len(groups) // 2)
    height = 0.8 + rows * (0.3 + 0.38 * scores.shape[1])
    figure, (above, below) = style.tiers(height, rows_below * (0.9 + 0.2 * scores.shape[1]))
    grid = above.subplots(rows, min(len(groups), 2), sharex=True, sharey=True, squeeze=False)
    for spare in grid.flat[len(groups) :]:
        spare.remove()
    axes = grid.flat[: len(groups)]
    for panel, (condition, group) in zip(axes, groups, strict=True):
        lines = {"medianprops": {"linewidth": 1.5}, "linewidth": 0.8, "color": "black"}
        sns.boxplot(group, orient="h", width=0.6, fill=False, showfliers=False, ax=panel, **lines)
        style.strips(panel, group, 3.3, orient="h", color=palette[condition], alpha=0.85)
        panel.axvline(chance, label="Choosing at random", **style.REFERENCE_LINE)
        panel.set(title=style.counted(condition, len(group)), xlabel=quantity, ylabel="")
        panel.label_outer()
    axes[0].set_yticks(range(scores.shape[1]), [labels[model] for model in scores])
    style.one_legend(above, axes[0])
    return figure, below
