"""What a report draws of choices on a grid, beyond what it does for every task."""

from collections.abc import Callable, Mapping

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

LONGEST_STEP = 8


def step_lengths(panel: Axes, sides: Mapping[str, pd.DataFrame], colours: dict[str, str]) -> None:
    steps = pd.concat({name: choices["step"] for name, choices in sides.items()}, names=["side"])
    sns.histplot(
        steps.clip(upper=LONGEST_STEP).reset_index("side").reset_index(drop=True),
        x="step",
        hue="side",
        stat="proportion",
        common_norm=False,
        discrete=True,
        binrange=(0, LONGEST_STEP),
        multiple="dodge",
        shrink=0.8,
        alpha=1,
        linewidth=0,
        palette=colours,
        legend=False,
        ax=panel,
    )
    panel.set_xticks(range(LONGEST_STEP + 1), [*map(str, range(LONGEST_STEP)), f"{LONGEST_STEP}+"])
    panel.set(xlabel="Step length, in tiles (across plus down)", ylabel="Share of choices")


# Measures that are drawn over the course of a round, with their labels.
CURVES = {"repeat": "Share of returns to a known tile"}
# Panels that set agents beside people.
PANELS = [step_lengths]
# For each table of results.DRAWN, what draws it.
FIGURES: dict[str, Callable[[pd.DataFrame], Figure]] = {}
