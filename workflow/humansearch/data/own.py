"""A user's own trials, from their file to a checked trial table."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from humansearch.data import SIMULATED
from humansearch.data.bandit_trials import LONGEST_TASK
from humansearch.data.cells import Cells, listed_rows
from humansearch.data.delimited import plain_name
from humansearch.data.trials import KEY, in_standard_order
from humansearch.errors import StudyError
from humansearch.settings.data import ANY_CONDITION, OwnFile, Sample

MOST_PEOPLE, LONGEST_ROUND = 100_000, 1000
# One person's choices times the tiles. A fit holds about 200 bytes for each.
MOST_SCORES = 10_000_000
NO_CONDITION = "all"


class Intake(NamedTuple):
    trials: pd.DataFrame
    exclusions: pd.DataFrame  # participant, reason
    missed: pd.DataFrame  # participant, missed_trials
    warnings: list[str]
    simulated: bool  # a column `data` says so

    def notices(self) -> list[str]:
        """The warnings, and what was left out."""
        missed, idle = self.missed["missed_trials"].sum(), ", ".join(self.exclusions["participant"])
        return [
            *self.warnings,
            *[f"Missed trials, which are left out: {missed}."] * bool(missed),
            *[f"Left out, with no choice: {idle}."] * bool(idle),
        ]


def read(dataset: Sample, table: pd.DataFrame | None = None) -> Intake:
    """The dataset's file, or a `table` in its place. A missed trial is counted and left out."""
    file, bandit = dataset.own_file, dataset.is_bandit
    choice = ["arm"] if bandit else ["x", "y"]
    optional = ["condition", "block", "data", *(["rate_1", "rate_2"] if bandit else ["revealed"])]
    covariates = [name for name in map(plain_name, file.covariates) if name != "condition"]
    known = [*KEY, *choice, "reward", *optional]
    if unknown := [name for name in file.columns if name not in [*known, *covariates]]:
        raise StudyError(f"There is no column '{unknown[0]}' to map. Use: {', '.join(known)}.")
    content = None if table is None else table.to_csv(index=any(table.index.names))
    cells = Cells.read(file, file.path, [*KEY, *choice, "reward", *covariates], optional, content)

    keys = _keys(cells)
    missed = pd.concat([cells.empty(name) for name in choice], axis="columns").all(axis="columns")
    made = cells.rows(~missed)
    if made.table.empty:
        raise StudyError(f"{cells.path} holds no choices: {' and '.join(choice)} are always empty.")
    warnings: list[str] = []
    own = _bandit(made, file) if bandit else _grid(made, dataset, warnings)
    trials = keys[~missed].assign(**own, condition=_conditions(made, dataset))
    for name in ("rate_1", "rate_2", "block", *covariates):
        if name in made.table and name not in trials:
            trials[name] = _rate(made, name) if name.startswith("rate_") else _covariate(made, name)
    _check_sizes(trials, dataset, str(cells.path))

    choosers = (trials if bandit else trials[~trials["revealed"]])["participant"]
    idle = keys.loc[~keys["participant"].isin(choosers), "participant"].unique()
    trials = in_standard_order(trials[~trials["participant"].isin(idle)])
    if trials.empty:
        raise StudyError(f"{cells.path} holds no choices: every tile is marked as revealed.")
    counts = keys[missed].groupby("participant", as_index=False).size()
    return Intake(
        trials if bandit else _one_condition_each(trials, dataset, warnings),
        in_standard_order(
            pd.DataFrame({"participant": idle, "reason": "made no choice"}, dtype=str)
        ),
        in_standard_order(counts.rename(columns={"size": "missed_trials"})),
        warnings,
        "data" in cells.table and bool((cells.table["data"].str.lower() == SIMULATED).any()),
    )


def _keys(cells: Cells) -> pd.DataFrame:
    numbers = {name: cells.whole_numbers(name) for name in KEY[1:]}
    keys = pd.DataFrame({"participant": cells.labels("participant")} | numbers)
    if (twice := keys.duplicated()).any():
        first = keys[twice].iloc[0]
        raise StudyError(
            f"{cells.path}, {listed_rows(keys.index[(keys == first).all(axis='columns')])}: "
            + "each is participant {}, round {}, trial {}. Keep one of them. If rounds are counted "
            "afresh in each block, number them throughout.".format(*first)
        )
    return keys


def tiles_of(cells: Cells, dataset: Sample) -> dict[str, pd.Series]:
    """x and y, counted from 0."""
    origin, task = dataset.own_file.origin, dataset.grid
    sizes = {"x": task.width, "y": task.height}
    found = {name: cells.whole_numbers(name) for name in sizes}

    def fits(start: int, names: str = "xy") -> bool:
        pairs = zip(names, sizes.values(), strict=True)
        return all(found[name].between(start, start + size - 1).all() for name, size in pairs)

    hint = "Correct the row, or --grid, which is width x height (task in a config)."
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


def _grid(cells: Cells, dataset: Sample, warnings: list[str]) -> dict[str, Any]:
    tiles, task = tiles_of(cells, dataset), dataset.grid
    remedy = "A choice needs a reward. For a missed trial, leave x and y empty."
    rewards = cells.numbers("reward", remedy)
    for name, size in (("x", task.width), ("y", task.height)):
        if len(rewards) > 20 * size and np.ptp(tiles[name]) < size - 1:
            warnings.append(
                f"No choice reaches an edge of the grid in {name}. Check --grid and --origin."
            )
    centre, scale = task.reward_centre, task.reward_scale
    if np.ptp(rewards) < scale / 5 or (rewards - centre).abs().max() > 3 * scale:
        warnings.append(
            f"Rewards run from {rewards.min():g} to {rewards.max():g}, but the models expect about "
            f"{centre - scale / 2:g} to {centre + scale / 2:g}. "
            "Set --reward-centre and --reward-scale."
        )
    revealed = cells.flags("revealed") if "revealed" in cells.table else False
    return tiles | {"reward": rewards, "revealed": revealed}


def _bandit(cells: Cells, file: OwnFile) -> dict[str, pd.Series]:
    remedy = "A choice needs a reward. For a missed trial, leave the arm empty."
    cells.refuse(cells.empty("reward"), "reward", remedy)
    arms = 1 + cells.codes("arm", file.arms, "arms")
    return {"arm": arms, "reward": cells.codes("reward", file.rewards, "rewards")}


def _rate(cells: Cells, name: str) -> pd.Series:
    rates = cells.numbers_or_nan(name)
    cells.refuse(~rates.between(0, 1) & ~cells.empty(name), name, "Give a rate from 0 to 1.")
    return rates


def _covariate(cells: Cells, name: str) -> pd.Series:
    numbers, empty = cells.numbers_or_nan(name), cells.empty(name)
    if numbers[~empty].notna().all():
        return numbers if (numbers % 1 != 0).any() else numbers.astype(int)
    return _one_spelling(cells.table[name], ()).mask(cells.table[name] == "")


def _one_spelling(labels: pd.Series, preferred: tuple[str, ...]) -> pd.Series:
    distinct = sorted(labels.unique())
    spellings = {name.casefold(): name for name in [*distinct, *preferred]}
    return labels.map({name: spellings[name.casefold()] for name in distinct})


def _conditions(cells: Cells, dataset: Sample) -> pd.Series | str:
    scales = dataset.true_length_scales
    if "condition" not in cells.table:
        if ANY_CONDITION not in scales:
            raise StudyError(f"{cells.path} has no column condition. Give a single length-scale.")
        return NO_CONDITION
    conditions = _one_spelling(cells.labels("condition"), tuple(scales))
    if ANY_CONDITION not in scales:
        remedy = f"Only {', '.join(scales)} have a length-scale. Add it to --length-scale."
        cells.refuse(~conditions.isin(list(scales)), "condition", remedy)
    mixed = (
        conditions.groupby([cells.table[key] for key in KEY[:2]]).transform("first") != conditions
    )
    cells.refuse(mixed, "condition", "A round can be in only one condition.")
    return conditions


def _one_condition_each(trials: pd.DataFrame, dataset: Sample, warnings: list[str]) -> pd.DataFrame:
    """A grid model fits a person as a whole."""
    pairs = trials.drop_duplicates(["participant", "condition"]).sort_values("condition")
    several = pairs.loc[pairs.duplicated("participant"), "participant"].unique()
    if not len(several):
        return trials
    remedy = "To fit the conditions apart, give each its own participant id."
    if list(dataset.true_length_scales) != [ANY_CONDITION]:
        raise StudyError(
            f"{dataset.own_file.path}: participant {several[0]} is in several conditions, and a "
            f"fit has one length-scale. Give a single --length-scale. {remedy}"
        )
    warnings.append(
        f"{len(several)} people are in several conditions, and each has one fit. {remedy}"
    )
    joined = pairs.groupby("participant")["condition"].agg(" and ".join)
    return trials.assign(
        condition=trials["participant"].map(joined), round_condition=trials["condition"]
    )


def _check_sizes(trials: pd.DataFrame, dataset: Sample, origin: str) -> None:
    lengths = trials.groupby(KEY[:2]).size()
    people = lengths.groupby("participant").agg(["size", "max"])
    longest = LONGEST_TASK if dataset.is_bandit else LONGEST_ROUND
    scores = (
        people["size"]
        * people["max"]
        * (2 if dataset.is_bandit else dataset.grid.width * dataset.grid.height)
    )
    if len(people) > MOST_PEOPLE:
        problem = f"it has {len(people):,} people, and the limit is {MOST_PEOPLE:,}. Split the file"
    elif lengths.max() > longest:
        problem = "participant {}, round {} ".format(*lengths.idxmax()) + (
            f"has {lengths.max():,} trials, and the limit is {longest:,}. Check the column round"
        )
    elif scores.max() > MOST_SCORES:
        problem = (
            f"for participant {scores.idxmax()}, rounds × the longest round × tiles is "
            f"{scores.max():,}, and the limit is {MOST_SCORES:,}. Split their rounds between ids"
        )
    else:
        return
    raise StudyError(f"{origin}: {problem}.")
