"""Where each effect appears, over particle count, ESS threshold and jitter."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from humansearch.figures import style

OUTLINES = {"present": "-", "undecided": ":"}


def effects(
    cells: pd.DataFrame, effects: pd.DataFrame, shown: Mapping[str, Mapping[str, str]], ceiling: str
) -> Figure:
    """A column for each of `shown`: its numbers are one effect's, and its outlines another's."""
    cells = cells.assign(scheme=list(map(_scheme, cells["ess_threshold"], cells["jitter"])))
    priors, schemes = cells.groupby("prior", sort=False), cells["scheme"].unique()
    height = 0.9 + len(priors) * (0.3 + 0.27 * len(schemes))
    figure, axes = style.panels(len(priors), len(shown), height, sharex=True, sharey=True)
    best = effects[effects["model"] == ceiling].set_index("effect")["value"]
    for column, (title, which) in zip(axes.T, shown.items(), strict=True):
        values = cells.loc[cells["effect"] == which["value"], "value"]
        for panel, (_, own) in zip(column, priors, strict=True):
            table = own.pivot(index="scheme", columns=["effect", "particles"]).loc[schemes]
            _cells(panel, table["value"][which["value"]], table["state"][which["outline"]], values)
        note = f"\nCeiling: {best[which['value']]:.2f}" if len(best) else ""
        column[0].set_title(title + note, size=8.5)
    for panel, (prior, _) in zip(axes[:, 0], priors, strict=True):
        panel.set_ylabel(f"{str(prior).capitalize()} prior")
    figure.supxlabel(f"Particles ({cells['agents'].min()} agents in each cell)")
    return figure


def _cells(panel: Axes, table: pd.DataFrame, states: pd.DataFrame, every: pd.Series) -> None:
    limits = {"vmin": every.min(), "vmax": every.max()}
    image = panel.imshow(table, cmap="Blues", origin="upper", aspect="auto", **limits)
    style.write_on_cells(panel, image, "{:.2f}", min(7, 32 / table.shape[1]))
    for y, x in product(*map(range, table.shape)):
        if dashes := OUTLINES.get(str(states.iloc[y, x])):
            corner = (x - 0.45, y - 0.43)
            panel.add_patch(Rectangle(corner, 0.9, 0.86, fill=False, ec="C5", ls=dashes, lw=1.3))
    panel.set_xticks(np.arange(table.shape[1]), table.columns)
    panel.set_yticks(np.arange(len(table)), table.index)
    panel.spines[:].set_visible(False)


def _scheme(threshold: float, jitter: float) -> str:
    if not threshold:
        return "No resampling"
    return f"ESS < {threshold:g}, " + (f"jitter {jitter:g}" if jitter else "static")
