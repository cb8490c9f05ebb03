"""Where example people clicked."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from humansearch.figures import style
from humansearch.figures.selection import Pick, described, matching, picked

# The last ones, so that a held-out last round is among them.
ROUNDS_SHOWN = 4
PATH: dict[str, Any] = {"color": "C5", "linewidth": 0.8, "markersize": 3.5}
# Hollow, like the rings, so that the tile's reward shows.
START: dict[str, Any] = {"marker": "s", "color": "black", "mfc": "none", "linestyle": "", "ms": 7}


def examples(
    trials: pd.DataFrame,
    people: pd.DataFrame,
    picks: Sequence[Pick],
    grids: pd.DataFrame | None = None,
    twins: pd.DataFrame | None = None,
) -> Figure:
    """A row of boards for each person picked and, with `twins`, for their agent. One person
    alone also gets their rewards."""
    chosen = picked(people, picks)
    if chosen.empty:
        return style.nothing_to_show(f"Nobody matches: {described(picks[0]['where'])}.")
    rows = {}
    for person in chosen.itertuples():
        who = {"participant": person.participant, "condition": person.condition}
        rows[f"Participant {person.participant}\n{person.condition}"] = matching(trials, who)
        if twins is not None:
            rows["An agent\nfrom their fit"] = matching(twins, who)
    first = next(iter(rows.values()))
    numbers = first["round"].unique()[-ROUNDS_SHOWN:]
    known = grids if grids is not None and not grids["stand_in"].any() else trials.head(0)
    known = known[known["participant"].isin(chosen["participant"]) & known["round"].isin(numbers)]
    rewards = pd.concat([known, *rows.values()])["reward"]
    colours = ScalarMappable(Normalize(0, rewards.max()), "YlGnBu")

    heights = [1.0, 0.5] if len(rows) == 1 else [1.0] * len(rows)
    margin = 1.6 if style.is_narrow() else 0.9
    inches = margin + sum(heights) * min(2.1, 6.4 * style.room() / len(numbers))
    figure, axes = style.panels(len(heights), len(numbers), inches, height_ratios=heights)
    for boards, (label, clicks) in zip(axes, rows.items(), strict=False):
        their_grids = known[known["participant"] == clicks["participant"].iloc[0]]
        for board, number in zip(boards, numbers, strict=False):
            grid = their_grids[their_grids["round"] == number]
            _draw_path(board, clicks[clicks["round"] == number], grid, colours)
            style.as_board(board, trials["x"].max() + 1, trials["y"].max() + 1)
        boards[0].set_ylabel(label)
    for place, number in enumerate(numbers):
        axes[0, place].set_title(f"Round {number}")
        if len(rows) == 1:
            _draw_rewards(axes[1, place], first[first["round"] == number], rewards.max())
    figure.colorbar(
        colours, ax=axes[: len(rows)], label="Reward", shrink=0.85, aspect=12 * len(rows)
    )
    keys = [
        Line2D([], [], marker=".", label="Choices, in order", **PATH),
        Line2D([], [], label="First tile", **START),
        Line2D([], [], marker="o", label="Tile chosen again", linestyle="", mfc="none", color="C5"),
    ]
    keys += axes[-1, 0].get_legend_handles_labels()[0]
    style.legend_below(figure, handles=keys, columns=4)
    return figure


def _draw_path(
    board: Axes, clicks: pd.DataFrame, grid: pd.DataFrame, colours: ScalarMappable
) -> None:
    """Where the whole grid is unknown, only the tiles that were seen are coloured."""
    seen = clicks.groupby(["x", "y"], as_index=False)["reward"].agg(reward="mean", visits="size")
    tiles = seen if grid.empty else grid
    values = np.full((tiles["y"].max() + 1, tiles["x"].max() + 1), np.nan)
    values[tiles["y"], tiles["x"]] = tiles["reward"]
    board.imshow(values, cmap=colours.cmap, clim=colours.get_clim())
    # Marks shrink with the board, or they would hide its tiles.
    shrink = min(1, style.scaled(style.room()))
    sizes = {name: shrink * PATH[name] for name in ("linewidth", "markersize")}
    board.plot(clicks["x"], clicks["y"], marker=".", **PATH | sizes)
    again = seen[seen["visits"] > 1]
    rings = 22 * shrink**2 * again["visits"] ** 0.7
    board.scatter(again["x"], again["y"], rings, facecolor="none", edgecolor="C5", zorder=3)
    start = clicks.iloc[0]
    halo = [withStroke(linewidth=2, foreground="white")]
    board.plot(
        start["x"], start["y"], path_effects=halo, zorder=4, **START | {"ms": shrink * START["ms"]}
    )


def _draw_rewards(panel: Axes, clicks: pd.DataFrame, highest: float) -> None:
    again = clicks[clicks.duplicated(["x", "y"])]
    panel.plot(clicks["trial"], clicks["reward"], color=style.GREY, linewidth=1)
    panel.plot(
        again["trial"], again["reward"], "^", color="black", ms=3, label="Reward on a return"
    )
    panel.set(xlabel="Choice", ylabel="Reward", ylim=(0, 1.08 * highest))
    panel.label_outer()
