"""A user's tables of what their rounds held: the tiles' features, or what each option paid."""

from collections.abc import Sequence

import pandas as pd

from humansearch.data.cells import Cells
from humansearch.data.own_choices import rate, tiles_of
from humansearch.data.own_files import files_of
from humansearch.errors import StudyError
from humansearch.settings.data import Sample, plain_name


def read(dataset: Sample, trials: pd.DataFrame) -> pd.DataFrame:
    """The features, in a row for each participant, round and tile."""
    names = list(dataset.grid.features)
    cells = _cells(dataset, str(dataset.own_file.tiles), ["x", "y", *names])
    values = pd.DataFrame({name: cells.numbers(name) for name in names})
    for name in names:
        cells.refuse(~values[name].between(0, 1), name, "Scale each feature to run from 0 to 1.")
    return _for_every(_tiles(dataset, trials), cells, dataset, values)


def read_games(dataset: Sample, trials: pd.DataFrame) -> pd.DataFrame:
    """A grid's `reward` for each participant, round and tile. Or, for each trial, each arm's
    chance of a win, `rate_N`; or its `reward_N` in points, to which `noise_sd` adds noise."""
    path = str(dataset.own_file.games)
    if not dataset.is_bandit:
        cells = _cells(dataset, path, ["x", "y", "reward"])
        rewards = cells.numbers("reward").to_frame("reward")
        return _for_every(_tiles(dataset, trials), cells, dataset, rewards).assign(stand_in=False)
    points = dataset.bandit.points
    names = [f"{'reward' if points else 'rate'}_{arm + 1}" for arm in range(dataset.bandit.arms)]
    cells = _cells(dataset, path, names, ["trial", *["noise_sd"] * points])
    values = pd.DataFrame(
        {name: cells.numbers(name) for name in [*names, "noise_sd"] if name in cells.table}
    )
    for name in () if points else names:
        rate(cells, name)
    return _for_every(trials[[*_round_keys(dataset), "trial"]], cells, dataset, values)


def _round_keys(dataset: Sample) -> list[str]:
    return [*dict.fromkeys(filter(None, ["participant", dataset.within, "condition", "round"]))]


def _cells(
    dataset: Sample, path: str, required: Sequence[str], optional: Sequence[str] = ()
) -> Cells:
    """Its columns may have our names, or those that the user's trials have."""
    file, keys = dataset.own_file, [*_round_keys(dataset), *optional]
    mapped = {plain_name(name): heading for name, heading in file.columns.items()}
    theirs = {mapped[name]: name for name in [*required, *keys] if name in mapped}
    needed = [name for name in required if name not in mapped]
    cells = Cells.read(
        file.model_copy(update={"columns": {}}),
        files_of(path),
        needed or [mapped[required[0]]],
        [*required, *keys, *theirs],
    )
    for heading, name in theirs.items():
        if heading in cells.table:
            cells.table[name] = cells.table[heading]
    if lacking := [name for name in required if name not in cells.table]:
        raise StudyError(f"{cells.origin} lacks the column {mapped[lacking[0]]}.")
    return cells


def _tiles(dataset: Sample, trials: pd.DataFrame) -> pd.DataFrame:
    sides = [range(dataset.grid.width), range(dataset.grid.height)]
    tiles = pd.MultiIndex.from_product(sides, names=["x", "y"]).to_frame(index=False)
    return trials[_round_keys(dataset)].drop_duplicates().merge(tiles, how="cross")


def _for_every(
    wanted: pd.DataFrame, cells: Cells, dataset: Sample, values: pd.DataFrame
) -> pd.DataFrame:
    """Each wanted row's values. A file without one of the keys holds for all its values."""
    keys = pd.DataFrame({} if dataset.is_bandit else tiles_of(cells, dataset), cells.table.index)
    joined = wanted.assign(_all=0)
    for name in wanted.columns.intersection(cells.table.columns).difference(keys.columns):
        if name in ("round", "trial"):
            keys[name] = cells.whole_numbers(name)
        else:
            spelling = {str(each).casefold(): each for each in wanted[name].unique()}
            spelling = {} if name == "participant" else spelling
            keys[name] = cells.labels(name).map(
                lambda own, known=spelling: known.get(own.casefold(), own)
            )
    keys = keys.assign(_all=0)
    if (twice := keys.duplicated(keep=False)).any():
        what = "trial" if dataset.is_bandit else "tile"
        raise StudyError(
            f"{cells.place(keys.index[twice])}: a {what} is listed more than once. Keep one row, "
            "or tell them apart by the columns "
            f"{', '.join(wanted.columns.difference(keys.columns))}."
        )
    found = joined.merge(keys.join(values), "left", list(keys)).drop(columns="_all")
    if (absent := found[values.columns[0]].isna()).any():
        row, origin = found[absent].iloc[0], dataset.own_file.origin
        place = (
            f"trial {row['trial']}"
            if dataset.is_bandit
            else f"tile ({row['x'] + origin}, {row['y'] + origin})"
        )
        raise StudyError(
            f"{cells.origin} has no row for participant {row['participant']}, round "
            f"{row['round']}, "
            f"{place}. List every {place.split()[0]} of every round."
        )
    return found if dataset.within == "condition" else found.drop(columns="condition")
