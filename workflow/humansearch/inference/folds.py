"""Which of a person's rounds are held out together."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from humansearch.errors import StudyError
from humansearch.tasks.rounds import Block

# Each round in turn; only the last; or so many folds, of which the k-th starts at the k-th round.
Scheme = Literal["each", "last"] | int


class Folds(NamedTuple):
    numbers: list[int]  # of the round held out, or of the fold
    training: list[Block]
    held_out: list[Block]


def split(blocks: Sequence[Block], scheme: Scheme, apart: bool = False) -> Folds:
    """Both sides of a fold must hold a choice, so someone with one round has none. Only "each"
    takes that for a fault. `apart` says that no round bears on another."""
    folds = Folds([], [], [])
    for block in blocks:
        places, active = (
            range(len(block.round_numbers)),
            np.asarray(block.rounds.chosen).sum(axis=1),
        )
        if scheme == "each" and len(places) < 2:
            raise StudyError(
                f"Participant {block.participant} has no other round to predict round "
                f"{block.round_numbers[0]} from. Cross-validation needs at least two."
            )
        count = len(places) if isinstance(scheme, str) else scheme
        # Dropping rounds saves work, but gives a new shape to compile, so it pays only for many
        # folds.
        keep = block.select if apart and scheme == "each" else block.scoring
        for first in places[-1:] if scheme == "last" else places[:count]:
            out = list(places[first::count])
            rest = [place for place in places if place not in out]
            if active[out].any() and active[rest].any():
                folds.numbers.append(
                    block.round_numbers[first] if isinstance(scheme, str) else first + 1
                )
                folds.training.append(keep(rest))
                folds.held_out.append(keep(out))
    return folds
