"""Agents that play a grid, from the same components as the likelihood."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from humansearch.models.general.model import GeneralModel
from humansearch.models.likelihood import Parameters
from humansearch.tasks.grid import GridTask, History

FREE_CHOICE = -1
# Memory grows with this, not with the number of agents.
GAMES_AT_ONCE = 256
SIDE_BY_SIDE = 32


class Games(NamedTuple):
    """Rounds to be played. All their luck is drawn beforehand, so a batch cannot change it."""

    grids: Float[Array | np.ndarray, "*games tiles"]
    given: Int[Array | np.ndarray, "*games entries"]  # a revealed tile, or FREE_CHOICE
    draws: Float[Array | np.ndarray, "*games entries"]  # uniform; each picks a tile
    noise: Float[Array | np.ndarray, "*games entries"]  # added to each reward
    features: Float[Array | np.ndarray, "*games features tiles"] | None = None


class Played(NamedTuple):
    tiles: Int[Array | np.ndarray, "*games entries"]
    rewards: Float[Array | np.ndarray, "*games entries"]
    losses: Float[Array | np.ndarray, "*games entries"]  # minus the log probability of each tile


def play(model: GeneralModel, task: GridTask, parameters: Parameters, games: Games) -> Played:
    """Every parameter holds one value for each game."""
    total = len(games.grids)
    parts = []
    for first in range(0, total, GAMES_AT_ONCE):
        # Repeating games fills the last chunk, which saves a second compilation.
        chunk = np.arange(first, first + GAMES_AT_ONCE) % total
        some = jax.tree.map(lambda values, rows=chunk: values[rows], (parameters, games))
        parts.append(jax.device_get(_play_chunk(model, task, *some)))
    return Played(*(np.concatenate(values)[:total] for values in zip(*parts, strict=True)))


@partial(jax.jit, compiler_options={"xla_cpu_prefer_vector_width": 512})
def _play_chunk(
    model: GeneralModel, task: GridTask, parameters: Parameters, games: Games
) -> Played:
    on_cpu = jax.default_backend() == "cpu"
    return jax.lax.map(
        lambda case: _play_one(model, task, *case),
        (parameters, games),
        batch_size=(1 if model.integration else SIDE_BY_SIDE) if on_cpu else GAMES_AT_ONCE,
    )


def _play_one(model: GeneralModel, task: GridTask, parameters: Parameters, game: Games) -> Played:
    learner, slopes = model.learner(parameters["length_scale"]), model.slopes(parameters)
    given, grid = jnp.asarray(game.given), jnp.asarray(game.grids)

    def act(state: tuple, entry: tuple) -> tuple[tuple, Played]:
        (history, knowledge), (now, revealed_tile, draw, noise) = state, entry
        history = history._replace(now=now)
        scores = model.score(history, learner.believe(knowledge, history))
        logits = sum(slope * score[0] for slope, score in zip(slopes, scores, strict=True))
        odds = jnp.exp(logits - jnp.max(logits))
        picked, total = _pick(odds.reshape(task.width, task.height), draw)
        tile = jnp.where(revealed_tile == FREE_CHOICE, picked, revealed_tile)
        reward = grid[tile] + noise
        history = history._replace(
            tiles=history.tiles.at[now].set(tile),
            rewards=history.rewards.at[now].set((reward - task.reward_centre) / task.reward_scale),
        )
        played = Played(tile, reward, jnp.log(total / odds[tile]))
        return (history, learner.observe(knowledge, history)), played

    entries = jnp.arange(len(given))
    revealed, features = given != FREE_CHOICE, jax.tree.map(jnp.asarray, game.features)
    blank = History(task, entries * 0, jnp.zeros(len(given)), revealed, entries[0], features)
    luck = (entries, given, game.draws, game.noise)
    return jax.lax.scan(act, (blank, learner.start(blank)), luck)[1]


def _pick(
    odds: Float[Array, "width height"], draw: Float[Array, ""]
) -> tuple[Int[Array, ""], Float[Array, ""]]:
    """The first tile whose running sum passes that share of the total, and the total.

    Finding the column and then the row takes two short running sums in place of a long one.
    """
    width, height = odds.shape
    before_column = (odds @ np.ones(height)) @ np.triu(np.ones((width, width + 1)), 1)
    target = draw * before_column[-1]
    x = jnp.sum(before_column[1:-1] <= target)
    before_row = before_column[x] + odds[x] @ np.triu(np.ones((height, height)), 1)
    return x * height + jnp.sum(before_row[1:] <= target), before_column[-1]
