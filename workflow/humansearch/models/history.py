"""What a searcher has seen of a grid."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
from jaxtyping import Array, Bool, Float, Int

from humansearch.models.scan import recorded_in
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Rounds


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
        during, (tiles, rewards) = task.during(one_round), recorded_in(task, one_round)
        return cls(
            task,
            tiles,
            task.scaled(rewards),
            jnp.asarray(during.revealed),
            None,
            during.tile_features,
        )

    @classmethod
    def blank(cls, during: GridTask) -> "History":
        """As an agent starts a round."""
        zeros = jnp.zeros(during.n_trials, int)
        return cls(
            during,
            zeros,
            jnp.zeros(len(zeros)),
            jnp.asarray(during.revealed),
            zeros[0],
            during.tile_features,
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
