"""Children against adults."""

import re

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
        style.means_by_group(panel, parameters, column, "label", "agegroup", ages)
        panel.axvline(0, **style.REFERENCE_LINE)
        panel.set_xlabel(quantity)
    axes[0].set_yticks(range(len(models)), [label.replace("; ", ";\n") for label in models])
    sizes = parameters.groupby("agegroup")["participant"].nunique()
    names = [style.counted(f"Age {age}", sizes[age]) for age in ages]
    style.legend_below(figure, axes[0].get_legend_handles_labels()[0], names, columns=5)
    return figure


def _first_number(text: str) -> int:
    found = re.search(r"\d+", text)
    return int(found[0]) if found else 0
