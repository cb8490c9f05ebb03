"""The fitted length-scales, against the true ones."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style


def length_scales(fits: pd.DataFrame, true_scale_fits: pd.DataFrame) -> Figure:
    truths = true_scale_fits.groupby("condition")["length_scale"].first()
    palette = style.condition_colours(fits)
    figure, axes = style.panels(len(palette), 1, 3.4, sharex=True, sharey=True)
    bins = np.arange(0, max(fits["length_scale"].max(), truths.max()) + 0.25, 0.125)
    for (panel,), (condition, group) in zip(axes, fits.groupby("condition"), strict=True):
        scales = group["length_scale"]
        style.histogram(panel, scales, bins, palette[condition])
        panel.axvline(scales.mean(), color="black", label=f"Mean, {scales.mean():.2f}")
        panel.axvline(
            truths[condition], color="black", linestyle="--", label=f"True, {truths[condition]:g}"
        )
        panel.set_title(style.counted(condition, len(group)))
        panel.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    panel.set_xlabel("Fitted length-scale (tiles)")
    return figure
