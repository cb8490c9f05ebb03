"""A user's tables of what their rounds held: the tiles' features, or what each option paid."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io import IN_MEMORY
from humansearch.io.cells import Cells
from humansearch.io.formats import Source
from humansearch.io.gathering import gathered
from humansearch.io.sheets import Columns
from humansearch.io.spellings import meaning
from humansearch.io.user_choices import rate, tiles_of
from humansearch.io.user_files import files_of
from humansearch.io.user_keys import is_numeral
from humansearch.io.user_limits import check_tiles
from humansearch.settings.data import Sample, UserFile, plain_name


def read(
    dataset: Sample, trials: pd.DataFrame, frames: Mapping[str, pd.DataFrame] = {}
) -> dict[str, pd.DataFrame]:
    """The tables `features` and `games`, where the dataset has them. `frames` holds its `tiles` and
    its `games`, if they are DataFrames.

    A grid's have a row for each participant, round and tile. A bandit's games have, for each trial,
    each arm's chance of a win, `rate_N`; or its `reward_N` in points, to which `noise_sd` adds
    noise.
    """
    file, found = dataset.user_file, {}

    def sources(key: str) -> Sequence[Source]:
        path = getattr(file, key)
        return [frames[key]] if path == IN_MEMORY and key in frames else files_of(path)

    if dataset.is_bandit:
        return {"games": _schedule(dataset, trials, sources("games"))} if file.games else {}
    features = list(dataset.grid.features) if file.tiles else []
    if file.games:
        # One table that holds both is read once.
        same = file.tiles == file.games and frames.get("tiles") is frames.get("games")
        both = _by_tile(dataset, trials, sources("games"), ["reward", *features * same])
        found["games"] = both.drop(columns=features * same).assign(stand_in=False)
        if same:
            return found | {"features": both.drop(columns="reward")}
    if file.tiles:
        found["features"] = _by_tile(dataset, trials, sources("tiles"), features)
    return found


def _by_tile(
    dataset: Sample, trials: pd.DataFrame, sources: Sequence[Source], names: Sequence[str]
) -> pd.DataFrame:
    rounds = trials[_round_keys(dataset, trials)].drop_duplicates()
    check_tiles(len(rounds), len(names), dataset)
    cells = _cells(dataset, sources, ["x", "y", *names])
    values = pd.DataFrame({name: cells.numbers(name) for name in names})
    for name in set(names) - {"reward"}:
        cells.refuse(~values[name].between(0, 1), name, "Scale each feature to run from 0 to 1.")
    sides = [range(dataset.grid.width), range(dataset.grid.height)]
    tiles = pd.MultiIndex.from_product(sides, names=["x", "y"]).to_frame(index=False)
    return _for_every(rounds.merge(tiles, how="cross"), cells, dataset, values)


def _schedule(dataset: Sample, trials: pd.DataFrame, sources: Sequence[Source]) -> pd.DataFrame:
    points = dataset.bandit.points
    names = [f"{'reward' if points else 'rate'}_{arm + 1}" for arm in range(dataset.bandit.arms)]
    cells = _cells(dataset, sources, names, ["trial", *["noise_sd"] * points])
    values = pd.DataFrame(
        {name: cells.numbers(name) for name in [*names, "noise_sd"] if name in cells.table}
    )
    for name in () if points else names:
        rate(cells, name)
    return _for_every(trials[[*_round_keys(dataset, trials), "trial"]], cells, dataset, values)


def _round_keys(dataset: Sample, trials: Collection[str] = ()) -> list[str]:
    names = [
        "participant",
        dataset.within,
        "condition",
        "round",
        "round_name" * ("round_name" in trials),
    ]
    return [*dict.fromkeys(filter(None, names))]


def _cells(
    dataset: Sample,
    sources: Sequence[Source],
    required: Sequence[str],
    optional: Sequence[str] = (),
) -> Cells:
    """Its columns may have our names, or those that the user's trials have."""
    file = dataset.user_file
    mapped = {plain_name(name): heading for name, heading in file.columns.items()}
    keys = [name for name in [*_round_keys(dataset), *optional] if mapped.get(name) != ""]
    theirs = {f"their {name}": mapped[name] for name in [*required, *keys] if name in mapped}
    needed = {name: name for name in required if name not in mapped} or dict([*theirs.items()][:1])
    # A heading that stands for one of our names cannot be another of them too.
    taken = set(map(plain_name, theirs.values()))
    columns = Columns(needed, {n: n for n in [*required, *keys] if n not in taken} | theirs)
    cells = gathered(UserFile(path="", decimal=file.decimal), sources, columns)
    cells = cells.changed(
        **{n.removeprefix("their "): cells.table[n] for n in theirs if n in cells.table}
    )
    if lacking := [name for name in required if name not in cells.table]:
        raise StudyError(f"{cells.origin} lacks the column {mapped[lacking[0]]}.")
    # A note or a total below the table has hardly a number. A row that is needed is missed later.
    cells = cells.rows(sum(is_numeral(cells, name) for name in required) > 1)
    cells.refuse_short()
    return cells


def _for_every(
    wanted: pd.DataFrame, cells: Cells, dataset: Sample, values: pd.DataFrame
) -> pd.DataFrame:
    """Each wanted row's values. A file without one of the keys holds for all its values."""
    keys = pd.DataFrame({} if dataset.is_bandit else tiles_of(cells, dataset), cells.table.index)
    if "round_name" in wanted and "round" in cells.table and not is_numeral(cells, "round").any():
        cells = replace(cells, table=cells.table.rename(columns={"round": "round_name"}))
    for name in wanted.columns.intersection(cells.table.columns).difference(keys.columns):
        if name in ("round", "trial"):
            keys[name] = cells.whole_numbers(name)
        else:
            cells.labels(name)
            keys[name] = cells.each(name, _as_in(wanted[name].unique()))
    keys = keys.assign(_all=0)
    if (twice := keys.duplicated(keep=False)).any():
        what = "trial" if dataset.is_bandit else "tile"
        raise StudyError(
            f"{cells.place(keys.index[twice])}: a {what} is listed more than once. Keep one row, "
            "or tell them apart by the columns "
            f"{', '.join(wanted.columns.difference([*keys, 'round_name']))}."
        )
    found = wanted.assign(_all=0).merge(keys.join(values), "left", list(keys))
    if (absent := found[values.columns[0]].isna()).any():
        row, origin = found[absent].iloc[0], dataset.user_file.origin or 0
        place = (
            f"trial {row['trial']}"
            if dataset.is_bandit
            else f"tile ({row['x'] + origin}, {row['y'] + origin})"
        )
        raise StudyError(
            f"{cells.origin} has no row for participant {row['participant']}, round "
            f"{row.get('round_name', row['round'])}, {place}. List every {place.split()[0]} of "
            "every round."
        )
    spare = ["_all", "round_name", *["condition"] * (dataset.within != "condition")]
    return found.drop(columns=spare, errors="ignore")


def _as_in(labels: Collection[str]) -> Callable[[str], str]:
    """From any spelling of a label to the one that the trials have."""
    exact, by_meaning = set(labels), {meaning(each): each for each in labels}
    return lambda text: text if text in exact else by_meaning.get(meaning(text), text)
