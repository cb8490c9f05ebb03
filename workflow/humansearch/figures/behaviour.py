"""What people did."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.selection import Where, described, matching

MOST_ACROSS = 4
QUANTITIES = {
    "mean_reward": "Mean reward",
    "reward": "Mean reward",
    "score": "Score (share of the best tile)",
    "distance": "Step distance (tiles)",
    "returned": "Share of re-selections",
}


def reward_by_exploration(people: pd.DataFrame, earned: str = "mean_reward") -> Figure:
    conditions = people.groupby("condition")
    figure, axes = style.facets(len(conditions), 2.9, sharex=True, sharey=True)
    for panel, (condition, group) in zip(axes, conditions, strict=True):
        style.dots(
            panel, group, "explore_ratio", earned, "strategy", style.looks(people["strategy"])
        )
        panel.set(
            title=style.counted(condition, len(group)),
            xlabel="Share of choices on a new tile",
            ylabel=QUANTITIES[earned],
            xlim=(0, 1.04),
        )
        panel.label_outer()
    style.one_legend(figure, axes[0])
    return figure


def learning_curves(
    trials: pd.DataFrame,
    people: pd.DataFrame,
    hue: str = "strategy",
    across: str = "round",
    earned: str = "score",
    where: Where | None = None,
    twins: pd.DataFrame | None = None,
) -> Figure:
    """A panel for each value of `across`. With `twins`, a second row shows the people's agents."""
    shown = matching(people, where).dropna(subset=hue)
    if shown.empty:
        return style.nothing_to_show(f"Nobody matches: {described(where)}.")
    rows = {"Participants": trials} | ({} if twins is None else {"Agents from their fits": twins})
    looks, places = style.looks(people[hue].dropna()), sorted(trials[across].unique())
    columns = min(len(places), MOST_ACROSS)
    down = -(-len(places) // columns)
    figure, grid = style.panels(
        down * len(rows), columns, 1.2 + 1.8 * down * len(rows), sharex=True, sharey=True
    )
    for axes, (who, table) in zip(grid.reshape(len(rows), -1), rows.items(), strict=True):
        for panel, place in zip(axes, places, strict=False):
            here = table[(table[across] == place) & ~table["revealed"]]
            counts = []
            for name, group in shown.groupby(hue):
                own = here[here["participant"].isin(group["participant"])]
                counts.append(f"{own['participant'].nunique()} {name}")
                look, label = (
                    looks[name],
                    style.counted(name, len(group)) if across == "round" else name,
                )
                style.band(
                    panel, own, earned, color=look.colour, linestyle=look.dashes, label=label
                )
            panel.set(
                title=f"Round {place}"
                if across == "round"
                else f"{style.capital(place)}: {', '.join(counts)}"
            )
            style.whole_ticks(panel, "x", 4)
        for spare in axes[len(places) :]:
            spare.set_visible(False)
        for panel in axes[::columns]:
            panel.set_ylabel(
                f"{who}\n" * (twins is not None) + QUANTITIES[earned].replace(" (", "\n(")
            )
    for panel in grid[-1]:
        panel.set_xlabel("Choice")
    style.one_legend(figure, grid[0, 0], 3)
    figure.suptitle(described(where))
    return figure


def step_distances(
    choices: pd.DataFrame, people: pd.DataFrame, hue: str, where: Where | None = None
) -> Figure:
    shown = matching(people, where)
    if shown.empty:
        return style.nothing_to_show(f"Nobody matches: {described(where)}.")
    steps, looks = choices.dropna(subset="distance"), style.looks(people[hue])
    figure, ((by_turn, overall),) = style.panels(1, 2, 3.2, sharey=True, width_ratios=[2.2, 1])
    edges = np.arange(-0.5, steps["distance"].max() + 1)
    for name, group in shown.groupby(hue):
        own = steps[steps["participant"].isin(group["participant"])]
        line = {"color": looks[name].colour, "linestyle": looks[name].dashes}
        style.band(by_turn, own, "distance", label=style.counted(name, len(group)), **line)
        sns.histplot(
            own,
            y="distance",
            bins=edges,
            stat="proportion",
            element="step",
            fill=False,
            linewidth=1.4,
            ax=overall,
            **line,
        )
    for panel in (by_turn, overall):
        panel.axhline(shown["chance_step"].mean(), label="Chance", **style.REFERENCE_LINE)
    by_turn.set(xlabel="Choice", ylabel=QUANTITIES["distance"], title="Mean at each choice")
    overall.set(xlabel="Share of steps", title="All steps")
    by_turn.set_ylim(-0.5, 1.6 * shown["chance_step"].mean())
    style.whole_ticks(by_turn, "x")
    style.one_legend(figure, by_turn)
    figure.suptitle(described(where))
    return figure


def beside_twins(
    choices: pd.DataFrame, twins: pd.DataFrame, people: pd.DataFrame, where: Where
) -> Figure:
    """Above, the means at each choice; below, each person against their own agent."""
    ids = matching(people, where)["participant"]
    sides = {
        label: table[~table["revealed"] & table["participant"].isin(ids)].assign(
            returned=lambda made: 1.0 - made["new"]
        )
        for label, table in (("Participants", choices), ("Agents from their fits", twins))
    }
    figure, (curves, pairs) = style.panels(2, 3, 5.2)
    for curve, pair, column in zip(curves, pairs, ("score", "distance", "returned"), strict=True):
        for (label, table), colour, dashes in zip(
            sides.items(), ("black", "C3"), "-:", strict=True
        ):
            style.band(curve, table, column, color=colour, linestyle=dashes, label=label)
        curve.set(title=QUANTITIES[column], xlabel="Choice")
        style.whole_ticks(curve, "x")
        person, agent = (table.groupby("participant")[column].mean() for table in sides.values())
        style.against_diagonal(pair, person, agent)
        pair.set(xlabel="Participant", ylabel="Their agent", title=f"r = {person.corr(agent):.2f}")
    style.one_legend(figure, curves[0])
    figure.suptitle(style.counted(described(where), len(ids)))
    return figure
