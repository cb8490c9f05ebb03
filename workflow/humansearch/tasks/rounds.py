"""A trial table as padded arrays, one set for each participant."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from jaxtyping import Array, Bool, Float, Int

# Lengths are padded to a multiple of this (plus a revealed tile), so few shapes are compiled.
PADDING_STEP = 10


class Rounds(NamedTuple):
    """An entry is a revealed tile, a choice, or padding at the end of a round."""

    tiles: Int[Array | np.ndarray, "*rounds entries"]  # x * height + y
    rewards: Float[Array | np.ndarray, "*rounds entries"]
    observed: Bool[Array | np.ndarray, "*rounds entries"]  # False on padding
    chosen: Bool[Array | np.ndarray, "*rounds entries"]  # False on revealed tiles too
    features: Float[Array | np.ndarray, "*rounds features tiles"] | None = None

    def at(self, index: Any) -> "Rounds":
        return Rounds(*(None if array is None else array[index] for array in self))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Block:
    """Some rounds of one participant."""

    participant: str
    condition: str
    round_numbers: tuple[int, ...]
    rounds: Rounds

    def select(self, positions: Sequence[int]) -> "Block":
        return replace(
            self,
            round_numbers=tuple(self.round_numbers[position] for position in positions),
            rounds=self.rounds.at(np.asarray(positions)),
        )

    def masked(self, positions: Sequence[int]) -> "Block":
        """As `select`, with the other rounds moved to the end and left as padding."""
        rest = [place for place in range(len(self.round_numbers)) if place not in positions]
        whole = self.select([*positions, *rest])
        kept = (np.arange(len(self.round_numbers)) < len(positions))[:, None]
        observed, chosen = whole.rounds.observed & kept, whole.rounds.chosen & kept
        return replace(
            whole,
            round_numbers=whole.round_numbers[: len(positions)],
            rounds=whole.rounds._replace(observed=observed, chosen=chosen),
        )


def to_blocks(trials: pd.DataFrame, height: int, split_by: Sequence[str] = ()) -> list[Block]:
    """One block for each participant and each value of the columns in `split_by`.

    A block's shape depends on its own trials alone, so no fit depends on who else is fitted.
    """
    groups = trials.groupby(["participant", *split_by], sort=False)
    return [_pack(group.sort_values(["round", "trial"]), height) for _, group in groups]


def _pack(trials: pd.DataFrame, height: int) -> Block:
    round_numbers, row = np.unique(trials["round"], return_inverse=True)
    entry = trials.groupby("round").cumcount().to_numpy()
    length = -(-entry.max() // PADDING_STEP) * PADDING_STEP + 1

    def padded(values: pd.Series | bool, dtype: type) -> np.ndarray:
        array: np.ndarray = np.zeros((len(round_numbers), length), dtype)
        array[row, entry] = values
        return array

    rounds = Rounds(
        tiles=padded(trials["x"] * height + trials["y"], np.int32),
        rewards=padded(trials["reward"], np.float64),
        observed=padded(True, bool),
        chosen=padded(~trials["revealed"], bool),
    )
    first = trials.iloc[0]
    return Block(first["participant"], first["condition"], tuple(round_numbers.tolist()), rounds)


def with_choices(trials: pd.DataFrame, blocks: Sequence[Block], height: int) -> pd.DataFrame:
    """The trials of these blocks' participants, with the blocks' tiles and rewards."""
    by_person = trials.sort_values(["round", "trial"]).set_index("participant")
    table = by_person.loc[[block.participant for block in blocks]].reset_index()
    tiles = np.concatenate([block.rounds.tiles[block.rounds.observed] for block in blocks])
    rewards = np.concatenate([block.rounds.rewards[block.rounds.observed] for block in blocks])
    return table.assign(x=tiles // height, y=tiles % height, reward=rewards)
