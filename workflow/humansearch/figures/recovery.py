"""Whether fits to simulated play give back what made it."""

import textwrap
from collections.abc import Mapping

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from humansearch.figures import style


def confusion(model_labels: Mapping[str, str], recovery: pd.DataFrame) -> Figure:
    """How often each model fits best the agents of each, from the table of model recovery."""
    names = recovery["generating"].unique()
    agents = recovery.groupby(["generating", "fitted"]).size().max()
    table = recovery.pivot_table(index="generating", columns="fitted", values="best")
    table = table.loc[names, names].rename(index=model_labels, columns=model_labels)
    labels = ("Model that played", "Best model by AIC", f"Share of {agents} agents")
    return matrix(table, labels, 0)


def matrix(table: pd.DataFrame, labels: tuple[str, str, str], lowest: float) -> Figure:
    """`labels` name the rows, the columns and the values, which run from `lowest` to 1."""
    margin = 1.8 if style.is_narrow() else 1.1
    figure, ((panel,),) = style.panels(1, 1, margin + 0.36 * len(table))
    colours = style.SIGNED if lowest < 0 else "Blues"
    scale = {"vmin": lowest, "vmax": 1, "cmap": colours, "cbar_kws": {"label": labels[2]}}
    sns.heatmap(table, annot=True, fmt=".2f", ax=panel, **scale)
    panel.set(ylabel=labels[0], xlabel=labels[1])
    names = [textwrap.fill(name, 14, break_long_words=False) for name in table.columns]
    panel.set_xticklabels(names, rotation=90 if style.is_narrow() else 0)
    panel.tick_params(axis="y", rotation=0)
    return figure
