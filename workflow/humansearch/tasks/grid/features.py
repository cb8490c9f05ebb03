"""Tile features, from a table with one row for each participant, round and tile."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from humansearch.errors import StudyError
from humansearch.tasks.rounds import Block


def with_features(
    blocks: Sequence[Block], grids: pd.DataFrame, names: Sequence[str], width: int, height: int
) -> list[Block]:
    """The blocks, with each round's values of the features `names`, taken from `grids`."""
    if missing := [name for name in names if name not in grids]:
        raise StudyError(
            f"The task names the feature {missing[0]}, and the grids have no such column. Add it, "
            "or remove it from the dataset's task."
        )
    keys = [*blocks[0].key, "round", "x", "y"]
    if (twice := grids.duplicated(keys)).any():
        raise StudyError(f"{_place(grids[twice].iloc[0])} is listed twice. Keep one row.")

    rounds = [block.key | {"round": number} for block in blocks for number in block.round_numbers]
    tiles = pd.MultiIndex.from_product([range(width), range(height)], names=["x", "y"])
    wanted = pd.DataFrame(rounds).merge(tiles.to_frame(index=False), how="cross")
    found = wanted.merge(grids[[*keys, *names]], how="left")
    values = found[list(names)].apply(pd.to_numeric, errors="coerce").to_numpy(float)
    rows, columns = np.nonzero(~((values >= 0) & (values <= 1)))
    if len(rows):
        tile, name = found.iloc[rows[0]], names[columns[0]]
        raise StudyError(
            f"{_place(tile)}: {name} is {tile[name]}. Give every tile a number from 0 to 1."
        )

    by_round = values.reshape(len(rounds), len(tiles), len(names)).swapaxes(1, 2)
    by_block = np.split(by_round, np.cumsum([len(block.round_numbers) for block in blocks])[:-1])
    return [
        replace(block, rounds=block.rounds._replace(features=features))
        for block, features in zip(blocks, by_block, strict=True)
    ]


def _place(tile: pd.Series) -> str:
    return "Participant {}, round {}, tile ({}, {})".format(
        *tile[["participant", "round", "x", "y"]]
    )
