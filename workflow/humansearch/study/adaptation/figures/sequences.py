"""Panel parts for scores over a sequence of grids."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from humansearch.figures import style

# What the thesis reports of its people: a `value`, with the `block` and the `group` that it is of.
Mark = Mapping[str, Any]
PEOPLE = "The thesis's people, over the whole block"
PEOPLE_LINE: dict[str, Any] = {"color": "black", "linewidth": 1, "zorder": 1.5, "label": PEOPLE}
# A grid takes this share of its unit on the axis, which leaves a gap before the next.
FILLED = 0.86


def curve(panel: Axes, scores: pd.DataFrame, look: style.Look, label: str) -> None:
    """`scores` has a `score` and its `error` for each `round` and `trial`."""
    for _, grid in scores.groupby("round"):
        x = grid["round"] + FILLED * ((grid["trial"] - 1) / max(len(grid) - 1, 1) - 0.5)
        low, high = grid["score"] - grid["error"], grid["score"] + grid["error"]
        panel.plot(x, grid["score"], color=look.colour, ls=look.dashes, lw=1.2, label=label)
        panel.fill_between(x, low, high, color=look.colour, alpha=0.2, linewidth=0)


def mark_blocks(panel: Axes, scores: pd.DataFrame, upright: bool = False) -> None:
    """Names each block under its grids' numbers, and shades every other one. `upright` names take
    less width."""
    kinds = scores.groupby("round")["block"].first()
    names = dict.fromkeys(kinds.index, "")
    for place, block in kinds.groupby((kinds != kinds.shift()).cumsum()):
        names[block.index[len(block) // 2]] = textwrap.fill(block.iloc[0], 12)
        if place % 2 == 0:
            ends = block.index[0] - 0.5, block.index[-1] + 0.5
            panel.axvspan(*ends, color="#F0F0F0", linewidth=0, zorder=0)
    if upright:
        named = {number: name for number, name in names.items() if name}
        panel.xaxis.set_remove_overlapping_locs(False)
        panel.set_xticks(kinds.index)
        panel.set_xticks(list(named), list(named.values()), minor=True)
        panel.tick_params("x", which="minor", length=0, pad=style.scaled(18), labelrotation=90)
    else:
        panel.set_xticks(kinds.index, [f"{number}\n{name}" for number, name in names.items()])
    panel.set(xlim=(kinds.index.min() - 0.5, kinds.index.max() + 0.5), ylim=(0, 1.02))


def mark_people(
    panel: Axes, scores: pd.DataFrame, marks: Sequence[Mark], group: str, named: bool = False
) -> None:
    """A line across each block that has a reported value, which is of the whole block."""
    for mark in marks:
        rounds = scores.loc[scores["block"] == mark["block"], "round"]
        # Two clusters of one kind are numbered, as in "Maximiser 2".
        if group.startswith(mark["group"]) and not rounds.empty:
            # Black, and named, since a published value belongs to none of our groups' lines.
            place = (rounds.max() + 0.5, mark["value"])
            panel.plot([rounds.min() - 0.5, place[0]], [place[1]] * 2, **PEOPLE_LINE)
            alike = [m for m in marks if (m["block"], m["value"]) == (mark["block"], mark["value"])]
            name = "\n".join(each["group"] for each in alike)
            if named and name not in [text.get_text() for text in panel.texts]:
                beside: dict[str, Any] = {
                    "xytext": (3, 0),
                    "textcoords": "offset points",
                    "va": "center",
                }
                panel.annotate(name, place, size=style.scaled(7), annotation_clip=False, **beside)


def legend(figure: Figure | SubFigure, columns: int = 3) -> None:
    """One entry for each label, with the people's last."""
    entries: dict[str, Any] = {}
    for panel in figure.axes:
        handles, labels = panel.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    if PEOPLE in entries:
        entries[PEOPLE] = entries.pop(PEOPLE)
    style.legend_below(figure, entries.values(), entries, columns=columns)
