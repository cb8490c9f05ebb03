"""Particle filters play one grid each, by Thompson sampling."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int

from humansearch.models.history import History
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


@partial(jax.jit, compiler_options={"xla_cpu_prefer_vector_width": 512})
def play(
    task: GridTask, scheme: Scheme, clouds: Cloud, boards: PlayedGrid, luck: Luck
) -> tuple[Cloud, Moves]:
    """All but the task and the scheme hold one value for each agent."""
    one = partial(_play_one, task, scheme)
    if jax.default_backend() != "cpu":
        return jax.vmap(one)(clouds, boards, luck)
    # On a CPU, one agent at a time stays in cache and pays only for its own resampling.
    return jax.lax.map(lambda agent: one(*agent), (clouds, boards, luck))


def _play_one(
    task: GridTask, scheme: Scheme, cloud: Cloud, board: PlayedGrid, luck: Luck
) -> tuple[Cloud, Moves]:
    scaled = (jnp.asarray(board.rewards) - task.reward_centre) / task.reward_scale

    def act(carried: tuple[State, History], turn: tuple[Array, Luck]) -> tuple[tuple, Array]:
        (state, history), (now, own) = carried, turn
        tile = jnp.argmax(filter.sampled_rewards(state, scheme, history, board.levels, own))
        history = history._replace(
            tiles=history.tiles.at[now].set(tile),
            rewards=history.rewards.at[now].set(scaled[tile]),
            now=now,
        )
        state, resampled = filter.step(state, scheme, history, own)
        return (state, history), resampled

    entries = jnp.arange(len(luck.pick))
    blank = jnp.zeros(len(entries))
    history = History(task, entries * 0, blank, blank > 0, entries[0], jnp.asarray(board.features))
    start = (filter.init(cloud, scheme, len(entries)), history)
    (state, history), resampled = jax.lax.scan(act, start, (entries, luck))
    return state.cloud, Moves(history.tiles, resampled)
