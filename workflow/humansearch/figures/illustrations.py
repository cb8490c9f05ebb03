"""A GP's belief about a function on a line."""

import pandas as pd
from matplotlib.axes import Axes

from humansearch.figures import style


def belief(panel: Axes, curve: pd.DataFrame) -> None:
    """Along `x`: the `truth`, where it was `observed`, and the GP's `mean` and `sd`."""
    x, mean, sd = curve["x"], curve["mean"], curve["sd"]
    seen = curve[curve["observed"]]
    panel.plot(x, curve["truth"], color=style.GREY, linestyle="--", label="True function")
    panel.plot(x, mean, color="C0", label="GP mean ± 1 SD")
    panel.fill_between(x, mean - sd, mean + sd, color="C0", alpha=0.15, linewidth=0)
    panel.plot(seen["x"], seen["truth"], "o", color="black", zorder=3, label="Observation")
