"""Whether fits to the people's agents give back their parameters."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.recovery import matrix


def parameters(fits: pd.DataFrame, twins: pd.DataFrame, correlations: pd.DataFrame) -> Figure:
    both = fits[~fits["random"]].merge(twins[~twins["random"]], on="participant")
    alike = correlations[correlations["generating"] == correlations["recovered"]]
    figure, axes = style.panels(2, 3, 4.9)
    for panel, (name, tau) in zip(axes.flat, alike[["generating", "tau"]].to_numpy(), strict=False):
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
    return matrix(table, ("Generating parameter", "Recovered parameter", "Kendall's τ"), -1)
