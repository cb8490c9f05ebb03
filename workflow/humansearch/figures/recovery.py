"""Whether fits to simulated play give back what made it."""

import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from humansearch.figures import style


def parameters(fits: pd.DataFrame, twins: pd.DataFrame, correlations: pd.DataFrame) -> Figure:
    both = fits[~fits["random"]].merge(twins[~twins["random"]], on="participant")
    own = correlations[correlations["generating"] == correlations["recovered"]]
    figure, axes = style.panels(2, 3, 4.9)
    for panel, (name, tau) in zip(axes.flat, own[["generating", "tau"]].to_numpy(), strict=False):
        if name == "temperature":
            sides, name = np.log(both[["temperature_x", "temperature_y"]]), "log temperature"
        else:
            sides, name = both[[f"weight_{name}_x", f"weight_{name}_y"]], f"{name} weight"
        style.against_diagonal(panel, sides.iloc[:, 0], sides.iloc[:, 1])
        panel.set_title(f"{name.capitalize()}: τ = {tau:.2f}")
    figure.supxlabel(f"The participant's fit, which the agent played with (n = {len(both)})")
    figure.supylabel("Recovered from the agent's play")
    return figure


def cross_recovery(correlations: pd.DataFrame) -> Figure:
    names = correlations["generating"].unique()
    table = correlations.pivot(index="generating", columns="recovered", values="tau")
    table = table.loc[names, names].rename(index=str.capitalize, columns=str.capitalize)
    return _matrix(table, ("Generating parameter", "Recovered parameter", "Kendall's τ"), -1)


def confusion(model_labels: Mapping[str, str], recovery: pd.DataFrame) -> Figure:
    names, agents = recovery["generating"].unique(), recovery["participant"].nunique()
    table = recovery.pivot_table(index="generating", columns="fitted", values="best")
    table = table.loc[names, names].rename(index=model_labels, columns=model_labels)
    labels = ("Model that played", "Best model by AIC", f"Share of {agents} agents")
    return _matrix(table, labels, 0)


def _matrix(table: pd.DataFrame, labels: tuple[str, str, str], lowest: float) -> Figure:
    figure, ((panel,),) = style.panels(1, 1, 1.1 + 0.36 * len(table))
    colours = style.SIGNED if lowest < 0 else "Blues"
    scale = {"vmin": lowest, "vmax": 1, "cmap": colours, "cbar_kws": {"label": labels[2]}}
    sns.heatmap(table, annot=True, fmt=".2f", ax=panel, **scale)
    panel.set(ylabel=labels[0], xlabel=labels[1])
    panel.set_xticklabels(
        [textwrap.fill(name, 14, break_long_words=False) for name in table.columns], rotation=0
    )
    panel.tick_params(axis="y", rotation=0)
    return figure
