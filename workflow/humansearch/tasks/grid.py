"""The geometry of a grid, and what a learner has seen of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Array, Bool, Float, Int

from humansearch.errors import StudyError
from humansearch.tasks.features import with_features
from humansearch.tasks.rounds import Block, Rounds, to_blocks


@jax.tree_util.register_static
@dataclass(frozen=True)
class GridTask:
    """Models see each reward as (reward - reward_centre) / reward_scale.

    `features` names what a tile shows before it is chosen. Each is a number from 0 to 1.
    """

    width: int
    height: int
    reward_centre: float
    reward_scale: float
    features: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "features", tuple(self.features))  # a config gives a list

    @property
    def longest_step(self) -> int:
        return max(self.width, self.height) - 1

    @property
    def n_tiles(self) -> int:
        return self.width * self.height

    def blocks(
        self, trials: pd.DataFrame, grids: pd.DataFrame | None, within: Sequence[str] = ()
    ) -> list[Block]:
        """As `to_blocks`, with the features that `grids` holds."""
        blocks = to_blocks(trials, self.height, within)
        if grids is None or not self.features:
            return blocks
        return with_features(blocks, grids, self.features, self.width, self.height)

    def coordinates(self) -> Int[np.ndarray, "tiles 2"]:
        return np.column_stack(np.divmod(np.arange(self.n_tiles), self.height))

    def euclidean_distances(self) -> Float[np.ndarray, "tiles tiles"]:
        places = self.coordinates()
        return np.linalg.norm(places[:, None] - places[None], axis=-1)

    def manhattan_distances(self) -> Int[np.ndarray, "tiles tiles"]:
        places = self.coordinates()
        return np.abs(places[:, None] - places[None]).sum(axis=-1)


class History(NamedTuple):
    """One round as a model sees it. The score for entry i may use only the entries before i.

    A likelihood scores every entry at once. An agent scores only the one that it is at, `now`.
    """

    task: GridTask
    tiles: Int[Array, "entries"]
    rewards: Float[Array, "entries"]
    revealed: Bool[Array, "entries"]
    now: Int[Array, ""] | None = None
    features: Float[Array, "features tiles"] | None = None

    @classmethod
    def of(cls, task: GridTask, one_round: Rounds) -> "History":
        if task.features and one_round.features is None:
            raise StudyError(
                f"This analysis does not read the tiles' {', '.join(task.features)}. To run it on "
                "location alone, remove `features` from the dataset's task."
            )
        # Padding may hold anything, and a NaN would spread through the Cholesky factor.
        observed = jnp.asarray(one_round.observed)
        rewards = jnp.where(observed, one_round.rewards, task.reward_centre)
        return cls(
            task,
            jnp.where(observed, one_round.tiles, 0),
            (rewards - task.reward_centre) / task.reward_scale,
            observed & ~one_round.chosen,
            features=jnp.asarray(one_round.features) if task.features else None,
        )

    def scored(self) -> Int[Array, "scored 1"]:
        """The entries to be scored, as a column."""
        return (jnp.arange(len(self.tiles)) if self.now is None else self.now).reshape(-1, 1)

    def earlier(self) -> Bool[Array, "scored entries"]:
        """Whether each entry (column) came before the one that is scored (row)."""
        return jnp.arange(len(self.tiles)) < self.scored()

    def started(self, observations: int = 1) -> Bool[Array, "scored 1"]:
        """Whether so many tiles had been observed."""
        return self.scored() >= observations

    def previous_tiles(self, back: int = 1) -> Int[Array, "scored"]:
        """The tile so many entries back; meaningless where `started(back)` is false."""
        return self.tiles[jnp.maximum(self.scored()[:, 0] - back, 0)]

    def best_tiles(self) -> Int[Array, "scored"]:
        """The tile of the highest reward so far; the latest, if tied."""
        seen = jnp.where(self.earlier(), self.rewards, -jnp.inf)
        return self.tiles[len(self.tiles) - 1 - jnp.argmax(seen[:, ::-1], axis=1)]

    def first_visits(self) -> Bool[Array, "entries"]:
        return ~jnp.tril(self.tiles[:, None] == self.tiles, k=-1).any(axis=1)

    def indicator(self, tiles: Int[Array, "rows"]) -> Float[Array, "rows tiles"]:
        return jax.nn.one_hot(tiles, self.task.n_tiles)


def at_chosen_tiles(
    values: Float[Array, "*leading rounds entries tiles"], rounds: Rounds
) -> Float[Array, "*leading rounds entries"]:
    """Each entry's value at the tile that was chosen, and 0 where no choice was made."""
    tiles = jnp.broadcast_to(jnp.where(rounds.chosen, rounds.tiles, 0), values.shape[:-1])
    picked = jnp.take_along_axis(values, tiles[..., None], axis=-1, mode="clip")[..., 0]
    return jnp.where(rounds.chosen, picked, 0.0)
