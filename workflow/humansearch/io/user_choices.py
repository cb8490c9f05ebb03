"""The choices and rewards of a user's table."""

import shlex

import numpy as np
import pandas as pd

from humansearch.errors import StudyError
from humansearch.io.cells import NOTHING, Cells, as_code
from humansearch.io.user_missing import refuse_strays
from humansearch.settings.data import Sample
from humansearch.tasks.bandit.settings import MOST_ARMS

# With fewer rewards, lying all on one side of the centre can be chance.
FEWEST_REWARDS = 20
# As spreadsheets write false and true, in the languages of `cells.FLAGS`.
LOSSES_AND_WINS = [
    ("falsch", "faux", "falso", "onwaar"),
    ("wahr", "vrai", "verdadero", "vero", "waar"),
]


def read(
    cells: Cells, dataset: Sample, revealed: pd.Series | None, warnings: list[str]
) -> dict[str, pd.Series | bool]:
    """A choice with no feedback has the reward NaN."""
    if dataset.is_bandit:
        choices = {"arm": _arms(cells, dataset)}
    else:
        choices = tiles_of(cells, dataset)
        _refuse_smaller_grid(cells, dataset, pd.DataFrame(choices))
    paid = cells.rows((cells.table["reward"] != "") | ("" in cells.file.rewards))
    _refuse_blank_outcomes(cells, paid, dataset)
    rewards = _amounts(paid, dataset, warnings) if dataset.pays_amounts else _wins(paid)
    found: dict[str, pd.Series | bool] = {**choices, "reward": rewards.reindex(cells.table.index)}
    if revealed is not None:
        remedy = "An option that was revealed needs its reward."
        cells.refuse(revealed & ~cells.table.index.isin(paid.table.index), "reward", remedy)
    if revealed is not None or not dataset.is_bandit:
        found["revealed"] = False if revealed is None else revealed
    return found | {n: rate(cells, n) for n in rate_columns(dataset) if n in cells.table}


def rate_columns(dataset: Sample) -> list[str]:
    known = dataset.is_bandit and not dataset.bandit.points
    return [f"rate_{arm + 1}" for arm in range(dataset.bandit.arms)] if known else []


def rate(cells: Cells, name: str) -> pd.Series:
    rates = cells.numbers_or_nan(name)
    cells.refuse(~rates.between(0, 1) & ~cells.empty(name), name, "Give a rate from 0 to 1.")
    return rates


def tiles_of(cells: Cells, dataset: Sample) -> dict[str, pd.Series]:
    """x and y, counted from 0."""
    origin, task = dataset.user_file.origin or 0, dataset.grid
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


def _refuse_smaller_grid(cells: Cells, dataset: Sample, tiles: pd.DataFrame) -> None:
    """Many choices that fill most of the grid, and never pass a line, were made on another."""
    sides, lowest = np.array([dataset.grid.width, dataset.grid.height]), tiles.min().to_numpy()
    reached = tiles.max().to_numpy() - lowest + 1
    filled = len(tiles.drop_duplicates()) >= 0.9 * reached.prod() and len(tiles) > 20 * sides.max()
    smaller = (reached < sides).any() and (2 * reached > sides).all()
    if filled and smaller and dataset.user_file.origin is None:
        origin = f" --origin {lowest[0]}" if lowest[0] == lowest[1] > 0 else ""
        raise StudyError(
            f"In {cells.origin}, the choices fill only {reached[0]} × {reached[1]} tiles. If that "
            f"is the grid, use --grid {reached[0]}x{reached[1]}{origin}. If it is as you gave it, "
            "and counts from 0, confirm that with --origin 0."
        )


def _refuse_blank_outcomes(cells: Cells, paid: Cells, dataset: Sample) -> None:
    """Where every reward is the same, an empty cell may be the other outcome."""
    alone = len(paid.table) < len(cells.table) and paid.table["reward"].nunique() == 1
    if alone and dataset.is_bandit and not cells.file.missing:
        value = paid.table["reward"].iloc[0]
        cells.refuse(
            cells.table["reward"] == "",
            "reward",
            f"Every other reward is {value}. If that is a win, and an empty cell a loss, use "
            f"--rewards '' {shlex.quote(value)}. If the person saw no outcome, use --missing "
            "reward= (with nothing after the =).",
        )


def _refuse_marks(cells: Cells, marks: pd.Series) -> None:
    if marks.any():
        code = shlex.quote(f"reward={cells.table.at[marks.idxmax(), 'reward'][:40]}")
        cells.refuse(
            marks,
            "reward",
            f"That is no reward. If the person saw none, use --missing {code}, and the choice is "
            "still scored. For a missed trial, leave the choice empty too.",
        )


def _amounts(cells: Cells, dataset: Sample, warnings: list[str]) -> pd.Series:
    rewards = cells.numbers_or_nan("reward")
    truths = cells.rows(rewards.isna()).codes("reward", [False, True])
    rewards = rewards.fillna(truths[truths >= 0])
    if not (unread := cells.rows(~np.isfinite(rewards))).table.empty:
        with_units = unread.table["reward"].str.contains(r"\d")
        unread.refuse(with_units, "reward", "Give a plain number, with no sign of a unit.")
        _refuse_marks(cells, ~np.isfinite(rewards))
    centre, scale = dataset.task.reward_centre, dataset.task.reward_scale
    low, high = rewards.min(), rewards.max()
    if scale is None or high - low > 1.25 * scale:
        refuse_strays(cells, "reward", rewards, sets_scale=scale is None)
    off_scale = scale is not None and not 0.3 < (high - low) / scale < 6
    off_centre = centre is not None and not low <= centre <= high
    if len(rewards) >= FEWEST_REWARDS and (off_scale or off_centre):
        name, value = ("scale", scale) if off_scale else ("centre", centre)
        warnings.append(
            f"Rewards run from {low:g} to {high:g}, which does not suit the {name} of {value:g} "
            f"that you gave. Leave out --reward-{name} to have it taken from the data."
        )
    return rewards


def _arms(cells: Cells, dataset: Sample) -> pd.Series:
    declared = dataset.user_file.arms or range(1, dataset.bandit.arms + 1)
    places = cells.codes("arm", declared)
    if (places < 0).any():
        seen = cells.seen("arm", MOST_ARMS + 1)
        code = shlex.quote(f"arm={cells.table.at[places.idxmin(), 'arm'][:40]}")
        amounts = len(cells.seen("reward")) > 3 and not dataset.bandit.points
        cells.refuse(
            places < 0,
            "arm",
            f"The arms declared are {', '.join(map(str, declared))}, and those seen are "
            f"{', '.join(map(repr, seen[:8]))}. If all are arms, {_as_arms(cells, seen)} "
            f"(file.arms in a config). If this one marks a missed trial, use --missing {code}."
            + " If the rewards are amounts, add --points."
            * amounts,
        )
    return places + 1


def _as_arms(cells: Cells, seen: list[str]) -> str:
    """Their order only numbers them, unless a table gives rates by those numbers."""
    numbered = cells.file.games or any(name.startswith("rate_") for name in cells.table)
    if len(seen) < 2 or len(seen) > MOST_ARMS:
        return f"list all the task's arms, 2 to {MOST_ARMS}, after --arms"
    if numbered and not all(isinstance(as_code(each), float) for each in seen):
        return "list them after --arms, in the order of rate_1, rate_2 and so on"
    return f"use --arms {shlex.join(seen)}"


def _wins(cells: Cells) -> pd.Series:
    declared, seen = cells.file.rewards, cells.seen("reward")
    wins = cells.codes("reward", declared)
    if list(map(as_code, declared)) == [0, 1]:
        for place, words in enumerate(LOSSES_AND_WINS):
            wins[cells.holds("reward", words)] = place
    if (wins >= 0).all():
        return wins
    _refuse_marks(cells, (wins < 0) & cells.holds("reward", NOTHING))
    numbers = all(isinstance(as_code(each), float) for each in seen)
    if len(seen) == 2 and numbers:
        remedy = (
            f"If {seen[1]} is the win, use --rewards {shlex.join(seen)} (file.rewards in a config)."
        )
    elif len(seen) <= 2:
        remedy = (
            "Name the loss first, and then the win: --rewards LOSS WIN (file.rewards in a config)."
        )
    else:
        code = shlex.quote(f"reward={cells.table.at[wins.idxmin(), 'reward'][:40]}")
        remedy = f"If this one marks a choice with no feedback, use --missing {code}. " + (
            "If the rewards are amounts, use --points."
            if numbers
            else "Name the two outcomes with --rewards LOSS WIN."
        )
    cells.refuse(
        wins < 0,
        "reward",
        f"The values declared are {declared[0]} and {declared[1]}, and those seen are "
        f"{', '.join(map(repr, seen))}. {remedy}",
    )
    return wins
