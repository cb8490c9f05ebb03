"""The choices and rewards of a user's table."""

import shlex

import numpy as np
import pandas as pd

from humansearch.data.cells import Cells
from humansearch.settings.data import MOST_ARMS, Sample

NO_REWARD = (
    "A choice needs a reward. For a missed trial, leave the choice empty too, or name this code "
    "with --missing."
)
# With fewer rewards, lying all on one side of the centre can be chance.
FEWEST_REWARDS = 20


def read(cells: Cells, dataset: Sample, warnings: list[str]) -> dict[str, pd.Series | bool]:
    revealed = {"revealed": cells.flags("revealed")} if "revealed" in cells.table else {}
    if not dataset.is_bandit:
        tiles = tiles_of(cells, dataset)
        for name, size in (("x", dataset.grid.width), ("y", dataset.grid.height)):
            if len(cells.table) > 20 * size and np.ptp(tiles[name]) < size - 1:
                warnings.append(
                    f"No choice reaches an edge of the grid in {name}. Check --grid and --origin."
                )
        return {**tiles, "reward": _amounts(cells, dataset, warnings), "revealed": False} | revealed
    cells.refuse(cells.empty("reward"), "reward", NO_REWARD)
    arms = _arms(cells, dataset)
    rewards = _amounts(cells, dataset, warnings) if dataset.bandit.points else _wins(cells)
    rates = {name: rate(cells, name) for name in rate_columns(dataset) if name in cells.table}
    return {"arm": arms, "reward": rewards, **revealed, **rates}


def rate_columns(dataset: Sample) -> list[str]:
    known = dataset.is_bandit and not dataset.bandit.points
    return [f"rate_{arm + 1}" for arm in range(dataset.bandit.arms)] if known else []


def rate(cells: Cells, name: str) -> pd.Series:
    rates = cells.numbers_or_nan(name)
    cells.refuse(~rates.between(0, 1) & ~cells.empty(name), name, "Give a rate from 0 to 1.")
    return rates


def tiles_of(cells: Cells, dataset: Sample) -> dict[str, pd.Series]:
    """x and y, counted from 0."""
    origin, task = dataset.own_file.origin, dataset.grid
    sizes = {"x": task.width, "y": task.height}
    found = {name: cells.whole_numbers(name) for name in sizes}

    def fits(start: int, names: str = "xy") -> bool:
        pairs = zip(names, sizes.values(), strict=True)
        return all(found[name].between(start, start + size - 1).all() for name, size in pairs)

    hint = (
        "Correct the row, or --grid, which is width x height (task in a config). Name a code for "
        "a missed trial with --missing."
    )
    if fits(origin, "yx"):
        hint = "The grid's width and height look swapped: --grid is width x height."
    if fits(other := int(not origin)):
        hint = (
            f"The file looks counted from {other}: set --origin {other} (file.origin in a config)."
        )
    for name, size in sizes.items():
        span = f"{name} must be from {origin} to {origin + size - 1}."
        cells.refuse(~found[name].between(origin, origin + size - 1), name, f"{span} {hint}")
    return {name: values - origin for name, values in found.items()}


def _amounts(cells: Cells, dataset: Sample, warnings: list[str]) -> pd.Series:
    rewards = cells.numbers("reward", NO_REWARD)
    centre, scale = dataset.task.reward_centre, dataset.task.reward_scale
    distinct = np.unique(rewards)
    for end, neighbour in (distinct[:2], distinct[:-3:-1]) if len(distinct) > 2 else ():
        if abs(end - centre) > scale > abs(neighbour - centre) and abs(end - neighbour) > scale / 2:
            warnings.append(
                f"{cells.cell(rewards == end, 'reward')} That is far from every other reward, and "
                f"was taken as real. If it is a code for no value, use --missing {end:g}."
            )
            distinct = distinct[distinct != end]
    low, high = (distinct[[0, -1]] - centre) / scale
    one_sided = len(rewards) >= FEWEST_REWARDS and (high < 0.05 or low > -0.05)
    if high - low < 0.3 or max(-low, high) > 3 or one_sided:
        warnings.append(
            f"Rewards run from {distinct[0]:g} to {distinct[-1]:g}, but the models expect about "
            f"{centre - scale / 2:g} to {centre + scale / 2:g}. "
            "Set --reward-centre and --reward-scale."
        )
    return rewards


def _arms(cells: Cells, dataset: Sample) -> pd.Series:
    declared = dataset.own_file.arms or range(1, dataset.bandit.arms + 1)
    places = cells.codes("arm", declared)
    if (places < 0).any():
        seen = cells.seen("arm", MOST_ARMS)
        cells.refuse(
            places < 0,
            "arm",
            f"The arms declared are {', '.join(map(str, declared))}, and those seen are "
            f"{', '.join(map(repr, seen[:8]))}. If all are arms, use --arms {shlex.join(seen)} "
            f"(file.arms in a config). If this one marks a missed trial, use --missing "
            f"{shlex.quote(cells.table.at[places.idxmin(), 'arm'][:40])}."
            + (
                f" {_as_points(cells)}"
                if len(cells.seen("reward")) > 3 and not dataset.bandit.points
                else ""
            ),
        )
    return places + 1


def _wins(cells: Cells) -> pd.Series:
    declared, seen = cells.file.rewards, cells.seen("reward")
    wins = cells.codes("reward", declared)
    if (wins < 0).any():
        remedy = (
            f"Declare a loss and a win, as in --rewards {shlex.join(seen)} (file.rewards in a "
            "config)."
        )
        cells.refuse(
            wins < 0,
            "reward",
            f"The values declared are {declared[0]} and {declared[1]}, and those seen are "
            f"{', '.join(map(repr, seen))}. "
            + (
                remedy
                if len(seen) == 2
                else f"Name a code for a missed trial with --missing. {_as_points(cells)}"
            ),
        )
    return wins


def _as_points(cells: Cells) -> str:
    rewards = cells.numbers_or_nan("reward").dropna()
    if rewards.nunique() < 2:
        return "Declare a loss and a win with --rewards."
    low, high = rewards.min(), rewards.max()
    return (
        f"If the rewards are amounts, use --points --reward-centre {(low + high) / 2:g} "
        f"--reward-scale {high - low:g}."
    )
