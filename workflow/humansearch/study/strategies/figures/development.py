"""Children against adults."""

import re

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style

QUANTITIES = {"directed": "Directed exploration, β / (1 + |β|)", "weight_novelty": "Novelty weight"}


def by_age(parameters: pd.DataFrame) -> Figure:
    models = parameters["label"].unique()
    ages = sorted(parameters["agegroup"].unique(), key=lambda age: (_first_number(age), age))
    shown = {column: quantity for column, quantity in QUANTITIES.items() if column in parameters}
    figure, (axes,) = style.panels(1, len(shown), 1.3 + 0.55 * len(models), sharey=True)
    for panel, (column, quantity) in zip(axes, shown.items(), strict=True):
        for place, age in enumerate(ages):
            group = parameters[parameters["agegroup"] == age]
            summary = group.groupby("label")[column].agg(["mean", "sem"]).reindex(models)
            panel.errorbar(
                summary["mean"],
                np.arange(len(models)) + 0.6 * ((place + 0.5) / len(ages) - 0.5),
                xerr=summary["sem"],
                fmt=style.MARKERS[place % len(style.MARKERS)],
                markersize=4.5,
                label=style.counted(f"Age {age}", group["participant"].nunique()),
            )
        panel.axvline(0, **style.REFERENCE_LINE)
        panel.set_xlabel(quantity)
    axes[0].set_yticks(range(len(models)), [label.replace("; ", ";\n") for label in models])
    axes[0].invert_yaxis()
    style.one_legend(figure, axes[0])
    return figure


def _first_number(text: str) -> int:
    found = re.search(r"\d+", text)
    return int(found[0]) if found else 0
