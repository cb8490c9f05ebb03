"""Particle filters play one grid each, by Thompson sampling."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from humansearch.models.history import History
from humansearch.solvers.batching import WIDE_VECTORS, map_rows
from humansearch.study.adaptation.particles import filter
from humansearch.study.adaptation.particles.filter import Cloud, Luck, Scheme, State
from humansearch.study.adaptation.particles.thompson import Levels
from humansearch.tasks.grid.task import GridTask


class PlayedGrid(NamedTuple):
    rewards: Float[Array | np.ndarray, "*agents tiles"]
    features: Float[Array | np.ndarray, "*agents features tiles"]
    levels: Levels


class Moves(NamedTuple):
    tiles: Int[Array | np.ndarray, "*agents entries"]
    resampled: Bool[Array | np.ndarray, "*agents entries"]


@partial(jax.jit, compiler_options=WIDE_VECTORS)
def play(
    task: GridTask, scheme: Scheme, clouds: Cloud, boards: PlayedGrid, luck: Luck
) -> tuple[Cloud, Moves]:
    """All but the task and the scheme hold one value for each agent."""
    return map_rows(partial(_play_one, task, scheme), clouds, boards, luck)


def _play_one(
    task: GridTask, scheme: Scheme, cloud: Cloud, board: PlayedGrid, luck: Luck
) -> tuple[Cloud, Moves]:
    scaled = task.scaled(jnp.asarray(board.rewards))

    def act(carried: tuple[State, History], turn: tuple[Array, Luck]) -> tuple[tuple, Array]:
        state, history = carried
        now, draws = turn
        tile = jnp.argmax(filter.sampled_rewards(state, scheme, history, board.levels, draws))
        history = history.with_entry(now, tile, scaled[tile])
        state, resampled = filter.step(state, scheme, history, draws)
        return (state, history), resampled

    entries = jnp.arange(len(luck.pick))
    blank = jnp.zeros(len(entries))
    history = History(task, entries * 0, blank, blank > 0, entries[0], jnp.asarray(board.features))
    start = (filter.init(cloud, scheme, len(entries)), history)
    (state, history), resampled = jax.lax.scan(act, start, (entries, luck))
    return state.cloud, Moves(history.tiles, resampled)
