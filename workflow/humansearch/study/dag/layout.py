"""Boxes in rows, with their arrows pointing down, within a fixed width.

This is Sugiyama's layered layout. Graphviz would be one more program to install, and it does not
hold a graph to a width.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise
from random import Random
from statistics import fmean

import numpy as np
from scipy.optimize import isotonic_regression

Arrow = tuple[str, str]
GAP = 14
TRIES = 50


@dataclass(frozen=True)
class Layout:
    """A row holds boxes, and the lanes in which longer arrows pass between them."""

    rows: list[list[str]]
    centres: dict[str, float]
    # The box or lane that an arrow meets in each row, from the top.
    routes: dict[Arrow, list[str]]


def lay_out(widths: Mapping[str, int], arrows: Sequence[Arrow], width: int) -> Layout:
    """`widths` are the boxes', by name. An arrow that closes a cycle points up."""
    downward = _without_cycles(arrows)
    rows = _rows(widths, list(downward.values()), width)
    row_of = {box: number for number, row in enumerate(rows) for box in row}
    routes = {}
    for arrow, (top, bottom) in downward.items():
        # Arrows to one box share their lane.
        name = bottom if arrow == (top, bottom) else f"{bottom} to {top}"
        lanes = {row: f"{name} in {row}" for row in range(row_of[top] + 1, row_of[bottom])}
        for row, lane in lanes.items():
            if lane not in rows[row]:
                rows[row].append(lane)
        routes[arrow] = [top, *lanes.values(), bottom]
    links = sorted({link for route in routes.values() for link in pairwise(route)})
    rows = _ordered(rows, links)
    return Layout(rows, _centres(rows, links, widths, width), routes)


def _places(rows: Sequence[Sequence[str]]) -> dict[str, float]:
    """From 0 at the left of a row to 1 at its right."""
    return {item: (number + 0.5) / len(row) for row in rows for number, item in enumerate(row)}


def _tangle(rows: Sequence[Sequence[str]], links: Sequence[Arrow]) -> tuple[int, float]:
    """How many pairs of `links` cross, and how far they run sideways."""
    row_of = {item: number for number, row in enumerate(rows) for item in row}
    place = _places(rows)
    crossings = sum(
        row_of[a] == row_of[c] and (place[a] - place[c]) * (place[b] - place[d]) < 0
        for (a, b), (c, d) in combinations(links, 2)
    )
    return crossings, round(sum((place[a] - place[b]) ** 2 for a, b in links), 6)


def _without_cycles(arrows: Sequence[Arrow]) -> dict[Arrow, Arrow]:
    """Returns each arrow's upper and lower box."""
    downward: dict[Arrow, Arrow] = {}
    for tail, head in arrows:
        sorter: TopologicalSorter[str] = TopologicalSorter({head: [tail]})
        for top, bottom in downward.values():
            sorter.add(bottom, top)
        try:
            sorter.prepare()
            downward[tail, head] = (tail, head)
        except CycleError:
            downward[tail, head] = (head, tail)
    return downward


def _rows(widths: Mapping[str, int], arrows: Sequence[Arrow], width: int) -> list[list[str]]:
    """Fills them from the bottom, so that a box lies just above the first that needs it."""
    above = {box: [top for top, bottom in arrows if bottom == box] for box in widths}
    depth: dict[str, int] = {}
    for box in TopologicalSorter(above).static_order():
        depth[box] = 1 + max((depth[top] for top in above[box]), default=0)
    waiting = sorted(widths, key=lambda box: -depth[box])
    rows: list[list[str]] = []
    while waiting:
        row: list[str] = []
        for box in waiting:
            if any(box in above[other] for other in waiting):
                continue
            still_above = set(waiting) - {*row, box}
            lanes = sum(
                not still_above.isdisjoint(above[placed]) for placed in widths.keys() - waiting
            )
            if not row or sum(widths[each] + GAP for each in [*row, box]) + lanes * GAP <= width:
                row.append(box)
        waiting = [box for box in waiting if box not in row]
        rows.insert(0, row)
    return rows


def _ordered(rows: list[list[str]], links: Sequence[Arrow]) -> list[list[str]]:
    """Sorts each row by its neighbours' mean place, down and up, and keeps the best order seen."""
    random = Random(0)
    seen = [rows]
    for _ in range(TRIES):
        order = [list(row) for row in seen[-1]]
        for ends, step in [(links, 1), ([link[::-1] for link in links], -1)] * 2:
            for row in order[::step]:
                place = _places(order)
                row.sort(key=lambda x: fmean([place[a] for a, b in ends if b == x] or [place[x]]))
            seen.append([list(row) for row in order])
        seen.append([sorted(row, key=lambda _: random.random()) for row in rows])
    return min(seen, key=lambda order: _tangle(order, links))


def _centres(
    rows: Sequence[Sequence[str]], links: Sequence[Arrow], widths: Mapping[str, int], width: int
) -> dict[str, float]:
    """Moves each as near to its neighbours as the others in its row allow."""
    centres = {item: width / 2 for row in rows for item in row}
    both_ways = [*links, *(link[::-1] for link in links)]
    for row in [*rows, *rows[::-1]] * 5:
        sizes = np.array([widths.get(item, 0) + GAP for item in row])
        packed = sizes.cumsum() - sizes / 2
        wanted = [fmean([centres[a] for a, b in both_ways if b == x] or [width / 2]) for x in row]
        shifts = isotonic_regression(wanted - packed).x.clip(0, width - sizes.sum())
        centres.update(zip(row, (packed + shifts).tolist(), strict=True))
    return centres
