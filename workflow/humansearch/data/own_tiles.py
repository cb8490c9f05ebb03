"""A user's file of tile features."""

import pandas as pd

from humansearch.data.cells import Cells, listed_rows
from humansearch.data.own import tiles_of
from humansearch.errors import StudyError
from humansearch.settings.data import Sample


def read(dataset: Sample, trials: pd.DataFrame) -> pd.DataFrame:
    """A row for each participant, round and tile. A file without `participant`, or without
    `round`, holds for them all."""
    file, task = dataset.own_file, dataset.grid
    mapped = {name: own for name, own in file.columns.items() if name in ("x", "y")}
    optional = {name: file.columns.get(name, name) for name in ("participant", "round")}
    names = list(task.features)
    cells = Cells.read(
        file.model_copy(update={"columns": mapped}),
        str(file.tiles),
        ["x", "y", *names],
        optional.values(),
    )
    table = pd.DataFrame(tiles_of(cells, dataset))
    for name, own in optional.items():
        if own in cells.table:
            table[name] = cells.labels(own) if name == "participant" else cells.whole_numbers(own)
    keys = list(table)
    if (twice := table.duplicated(keep=False)).any():
        rows = listed_rows(table.index[twice])
        raise StudyError(f"{cells.path}, {rows}: a tile is listed more than once. Keep one row.")
    for name in names:
        table[name] = cells.numbers(name)
        cells.refuse(~table[name].between(0, 1), name, "Scale each feature to run from 0 to 1.")

    tiles = pd.MultiIndex.from_product([range(task.width), range(task.height)], names=["x", "y"])
    rounds = trials[["participant", "round"]].drop_duplicates()
    found = rounds.merge(tiles.to_frame(index=False), how="cross").merge(table, "left", keys)
    if (absent := found[names[0]].isna()).any():
        who, number, x, y = found[absent].iloc[0, :4]
        raise StudyError(
            f"{cells.path} has no row for participant {who}, round {number}, tile "
            f"({x + file.origin}, {y + file.origin}). List every tile of every round."
        )
    return found
