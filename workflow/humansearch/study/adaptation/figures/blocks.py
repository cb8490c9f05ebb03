"""Any dataset with blocks: its grids, and its people's scores."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from humansearch.figures import style
from humansearch.figures.selection import Where, described, matching
from humansearch.study.adaptation.figures import sequences
from humansearch.study.adaptation.figures.sequences import Mark


def kinds_of_grid(choices: pd.DataFrame, grids: pd.DataFrame, feature: str) -> Figure:
    firsts = choices.drop_duplicates("block").set_index("block", drop=False).loc[_order(choices)]
    figure, (axes,) = style.panels(1, len(firsts), 2.7)
    for panel, (_, first) in zip(axes, firsts.iterrows(), strict=True):
        _board(panel, grids, first, feature, 110)
        panel.set_title(first["block"])
    return figure


def designs(choices: pd.DataFrame, grids: pd.DataFrame, feature: str) -> Figure:
    rounds = choices.merge(choices.drop_duplicates("condition")["participant"])
    rounds = rounds.drop_duplicates(["participant", "round"])
    spans = rounds.groupby(["condition", "block"], sort=False)["round"].agg(["min", "max"])
    firsts = rounds.drop_duplicates(["condition", "block"]).groupby("condition")
    figure, axes = style.panels(len(firsts), firsts.size().max(), 0.2 + 2.1 * len(firsts))
    for row, (condition, openings) in zip(axes, firsts, strict=True):
        for panel, (_, grid) in zip(row, openings.iterrows(), strict=False):
            _board(panel, grids, grid, feature, 65)
            panel.set_title(
                "Grids {} to {}\n{}".format(*spans.loc[condition, grid["block"]], grid["block"]),
                size=style.scaled(8.5),
            )
        for spare in row[len(openings) :]:
            spare.set_axis_off()
        row[0].set_ylabel(str(condition))
    return figure


def _board(panel: Axes, grids: pd.DataFrame, which: pd.Series, feature: str, area: float) -> None:
    tiles = matching(grids, which[["participant", "round"]].to_dict())
    shades = tiles.pivot(index="y", columns="x", values=feature)
    panel.imshow(shades, cmap="gray", vmin=0, vmax=1)
    sizes = area * tiles["reward"] / tiles["reward"].max()
    panel.scatter(tiles["x"], tiles["y"], sizes, "C5", linewidth=0)
    style.as_board(panel, *shades.shape[::-1])


def by_block(
    choices: pd.DataFrame,
    group: str,
    where: Where | None = None,
    marks: Sequence[Mark] = (),
) -> Figure:
    """A panel for each block, with a curve for each value of the column `group`."""
    shown = matching(choices, where)
    if shown.empty:
        return style.nothing_to_show(f"Nobody matches: {described(where)}.")
    looks, blocks = style.looks(choices[group]), _order(shown)
    people = shown.groupby(group)["participant"].nunique()
    figure, (axes,) = style.panels(1, len(blocks), 3.7, sharey=True)
    for panel, block in zip(axes, blocks, strict=True):
        in_block = shown[shown["block"] == block]
        for name, members in in_block.groupby(group):
            scores, look = _means(members.assign(round=members["grid"])), looks[str(name)]
            sequences.curve(panel, scores, look, style.counted(str(name), people[name]))
            sequences.mark_people(panel, scores, marks, str(name), named=True)
        panel.set(
            title=block if len(blocks) > 1 else f"{block} grids",
            xticks=in_block["grid"].unique(),
            ylim=(0, 1.02),
        )
    axes[len(axes) // 2].set_xlabel("Grid of the block, choice by choice")
    axes[0].set_ylabel("Score")
    sequences.legend(figure)
    return figure


def in_sequence(choices: pd.DataFrame, where: Where, marks: Sequence[Mark] = ()) -> Figure:
    shown = matching(choices, where)
    if shown.empty:
        return style.nothing_to_show(f"Nobody matches: {described(where)}.")
    figure, ((panel,),) = style.panels(1, 1, 3.1)
    who = described({column: wanted for column, wanted in where.items() if column != "block"})
    scores, label = _means(shown), style.counted(who, shown["participant"].nunique())
    sequences.curve(panel, scores, style.Look("C0", "o", "-"), label)
    sequences.mark_blocks(panel, scores)
    sequences.mark_people(panel, scores, marks, shown["condition"].iloc[0])
    panel.set(xlabel="Grid, choice by choice", ylabel="Score")
    sequences.legend(figure)
    return figure


def _means(choices: pd.DataFrame) -> pd.DataFrame:
    by_choice = choices.groupby(["round", "block", "trial"], as_index=False)
    return by_choice["score"].agg(score="mean", error="sem")


def _order(choices: pd.DataFrame) -> pd.Index:
    return choices.groupby("block")["round"].mean().sort_values(kind="stable").index
