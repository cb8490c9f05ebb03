"""The course of a round, for people and for agents. Choices are as analysis/agents.py gives
them."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.tasks.settings import task_module
from humansearch.tasks.task import Task

CURVES = {"reward": "Reward", "switch": "Share of switches"}
SIDES = {
    "Participants": style.Look("black", "", "-"),
    "Simulated agents": style.Look("C1", "", "--"),
}
MOST_CONDITIONS = 8


def beside_people(task: Task, people: pd.DataFrame, agents: pd.DataFrame) -> Figure:
    """Every curve and panel of the task, for the choices of both sides."""
    plots = task_module(task, "plots")
    curves = CURVES | plots.CURVES
    sides = dict(zip(SIDES, (people, agents), strict=True))
    figure, axes = style.facets(len(curves) + len(plots.PANELS), 2.8)
    for panel, (column, label) in zip(axes, curves.items(), strict=False):
        _curves(panel, column, label, sides, SIDES)
    for panel, draw in zip(axes[len(curves) :], plots.PANELS, strict=True):
        draw(panel, sides, {name: look.colour for name, look in SIDES.items()})
    style.one_legend(figure, axes[0], 3)
    return figure


def by_condition(task: Task, choices: pd.DataFrame) -> Figure:
    """The reward and the task's last curve, in each condition and at each level within people."""
    names = choices["condition"]
    if task.within not in ("", "condition"):
        names = names + ", " + choices[task.within] if names.nunique() > 1 else choices[task.within]
    if names.nunique() > MOST_CONDITIONS:
        names = pd.Series("all conditions", names.index)
    groups = {
        f"{name} (n = {rows['participant'].nunique()})": rows
        for name, rows in choices.groupby(names)
    }
    first, *_, last = (CURVES | task_module(task, "plots").CURVES).items()
    figure, (axes,) = style.panels(1, 2, 2.9)
    for panel, (column, label) in zip(axes, (first, last), strict=True):
        _curves(panel, column, label, groups, style.looks(groups))
    style.one_legend(figure, axes[0], 4)
    return figure


def _curves(
    panel: Axes,
    column: str,
    label: str,
    groups: Mapping[str, pd.DataFrame],
    looks: Mapping[str, style.Look],
) -> None:
    for name, choices in groups.items():
        look = looks[name]
        style.band(panel, choices, column, color=look.colour, linestyle=look.dashes, label=name)
    panel.set(xlabel="Choice in the round", ylabel=label)
    style.whole_ticks(panel, "x")
