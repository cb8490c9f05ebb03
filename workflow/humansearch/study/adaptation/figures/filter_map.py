"""Where each effect appears, over particle count, resampling threshold and jitter."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from humansearch.figures import style

OUTLINES: dict[str, tuple[Any, str]] = {
    "present": ("-", "Present"),
    "undecided": (":", "Too near its threshold to call"),
}
# The other values are scores, from 0 to 1.
SIGNED = ("progress", "history_cost")
# The palettes' darkest ends are left unused, so that a black outline shows on every cell.
HEADROOM = 1.7


def effects(
    cells: pd.DataFrame, effects: pd.DataFrame, shown: Mapping[str, Mapping[str, str]], ceiling: str
) -> Figure:
    """A column for each of `shown`: its numbers are one effect's, and its outlines another's."""
    cells = cells.assign(scheme=list(map(_scheme, cells["ess_threshold"], cells["jitter"])))
    priors, schemes = cells.groupby("prior", sort=False), cells["scheme"].unique()
    height = 1.9 + len(priors) * (0.3 + 0.27 * len(schemes))
    figure, axes = style.panels(len(priors), len(shown), height, sharex=True, sharey=True)
    size = min(style.scaled(6.5), 26 * style.scaled(style.room()) / cells["particles"].nunique())
    best = effects[effects["model"] == ceiling].set_index("effect")["value"]
    for column, (title, which) in zip(axes.T, shown.items(), strict=True):
        values = cells.loc[cells["effect"] == which["value"], "value"]
        reach = HEADROOM * values.abs().max()
        colours = {"cmap": "Greens", "vmin": 0, "vmax": HEADROOM}
        if signed := which["value"] in SIGNED:
            colours = {"cmap": style.SIGNED, "vmin": -reach, "vmax": reach}
        for panel, (_, of_prior) in zip(column, priors, strict=True):
            table = of_prior.pivot(index="scheme", columns=["effect", "particles"]).loc[schemes]
            written = {"annot": True, "fmt": "z.2f", "annot_kws": {"size": size, "color": "black"}}
            ticks = {"xticklabels": True, "yticklabels": True}
            numbers = table["value"][which["value"]]
            sns.heatmap(numbers, cbar=False, ax=panel, **written, **ticks, **colours)
            _outline(panel, table["state"][which["outline"]])
            panel.set(xlabel="", ylabel="")
            panel.tick_params(rotation=0)
        bar = figure.colorbar(
            panel.collections[0], ax=list(column), location="bottom", aspect=12, pad=0.01
        )
        bar.ax.locator_params(nbins=3)
        bar.ax.set_xlim(np.array([-reach, reach]) / HEADROOM if signed else (0, 1))
        column[-1].set_xlabel("Particles")
        note = f"\nCeiling: {best[which['value']]:z.2f}" if len(best) else ""
        column[0].set_title(title + note, size=style.scaled(8.5))
    for panel, (prior, _) in zip(axes[:, 0], priors, strict=True):
        panel.set_ylabel(f"{str(prior).capitalize()} prior")
    keys = [Patch(fill=False, linestyle=dashes, label=name) for dashes, name in OUTLINES.values()]
    agents = f"At least {cells['agents'].min()} agents in each cell. The effect is:"
    style.legend_below(
        figure, handles=keys, title=agents, title_fontsize=style.scaled(8), columns=2
    )
    return figure


def _outline(panel: Axes, states: pd.DataFrame) -> None:
    for (y, x), state in np.ndenumerate(states):
        if outline := OUTLINES.get(str(state)):
            corner = (x + 0.04, y + 0.07)
            panel.add_patch(Rectangle(corner, 0.92, 0.86, fill=False, ls=outline[0], lw=1))


def _scheme(threshold: float, jitter: float) -> str:
    if not threshold:
        return "No resampling"
    return f"Under {threshold:.0%}, " + (f"jitter {jitter:g}" if jitter else "static")
