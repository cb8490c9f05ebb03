"""Where each effect appears, over particle count, resampling threshold and jitter."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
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
    best = effects[effects["model"] == ceiling].set_index("effect")["value"]
    for column, (title, which) in zip(axes.T, shown.items(), strict=True):
        values = cells.loc[cells["effect"] == which["value"], "value"]
        reach = HEADROOM * values.abs().max()
        colours = {"cmap": "Greens", "vmin": 0, "vmax": HEADROOM}
        if signed := which["value"] in SIGNED:
            colours = {"cmap": style.SIGNED, "vmin": -reach, "vmax": reach}
        for panel, (_, of_prior) in zip(column, priors, strict=True):
            table = of_prior.pivot(index="scheme", columns=["effect", "particles"]).loc[schemes]
            image = panel.imshow(
                table["value"][which["value"]], origin="upper", aspect="auto", **colours
            )
            _cells(panel, image, table["state"][which["outline"]])
        bar = figure.colorbar(image, ax=list(column), location="bottom", aspect=12, pad=0.01)
        bar.ax.locator_params(nbins=3)
        bar.ax.set_xlim(np.array([-reach, reach]) / HEADROOM if signed else (0, 1))
        column[-1].set_xlabel("Particles")
        note = f"\nCeiling: {best[which['value']]:z.2f}" if len(best) else ""
        column[0].set_title(title + note, size=8.5)
    for panel, (prior, _) in zip(axes[:, 0], priors, strict=True):
        panel.set_ylabel(f"{str(prior).capitalize()} prior")
    keys = [Patch(fill=False, linestyle=dashes, label=name) for dashes, name in OUTLINES.values()]
    agents = f"At least {cells['agents'].min()} agents in each cell. The effect is:"
    figure.legend(handles=keys, title=agents, title_fontsize=8, loc="outside lower center", ncols=2)
    return figure


def _cells(panel: Axes, image: AxesImage, states: pd.DataFrame) -> None:
    style.write_on_cells(panel, image, "{:z.2f}", min(6.5, 26 / states.shape[1]))
    for y, x in product(*map(range, states.shape)):
        if outline := OUTLINES.get(str(states.iloc[y, x])):
            corner = (x - 0.46, y - 0.43)
            panel.add_patch(Rectangle(corner, 0.92, 0.86, fill=False, ls=outline[0], lw=1))
    panel.set_xticks(np.arange(states.shape[1]), states.columns)
    panel.set_yticks(np.arange(len(states)), states.index)
    panel.spines[:].set_visible(False)


def _scheme(threshold: float, jitter: float) -> str:
    if not threshold:
        return "No resampling"
    return f"Under {threshold:.0%}, " + (f"jitter {jitter:g}" if jitter else "static")
