"""The extended model's own components. Each scores every tile; see components.py.

A distance is in tiles across plus tiles down, and one under 1 counts as 1.
"""

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float, Int

from humansearch.models.general.components import Component, Scores, novelty
from humansearch.models.gp.posteriors import Belief
from humansearch.models.history import History

# The choices in which `late_novelty` grows by 1.
TYPICAL_ROUND = 20


def distance(history: History, belief: Belief) -> Scores:
    """The log distance from the previous tile. Its weight is the exponent of a power law."""
    return _log_distance_from(history.previous_tiles(), history)


def stay(history: History, belief: Belief) -> Scores:
    """1 on the previous tile."""
    return history.indicator(history.previous_tiles()) * history.started()


def same_move(history: History, belief: Belief) -> Scores:
    """1 on the tile that repeats the last move."""
    move = _last_move(history)
    return 1.0 * (
        (_offsets(history) == move[:, None]).all(axis=-1) & move.any(axis=-1, keepdims=True)
    )


def in_line(history: History, belief: Belief) -> Scores:
    """1 on the other tiles of the previous one's row and column."""
    return 1.0 * ((_offsets(history) == 0).sum(axis=-1) == 1) * history.started()


def distance_from_best(history: History, belief: Belief) -> Scores:
    """The log distance from the tile of the highest reward so far."""
    return _log_distance_from(history.best_tiles(), history)


def distance_after_reward(history: History, belief: Belief) -> Scores:
    """`distance` times the last reward."""
    return distance(history, belief) * _last_reward(history)


def stay_after_reward(history: History, belief: Belief) -> Scores:
    """`stay` times the last reward."""
    return stay(history, belief) * _last_reward(history)


def distance_after_jump(history: History, belief: Belief) -> Scores:
    """`distance` times the log length of the last step."""
    length = jnp.abs(_last_move(history)).sum(axis=-1, keepdims=True)
    return distance(history, belief) * jnp.log(jnp.maximum(length, 1.0))


def late_novelty(history: History, belief: Belief) -> Scores:
    """`novelty` times the number of choices made so far."""
    return novelty(history, belief) * history.scored() / TYPICAL_ROUND


def edge(history: History, belief: Belief) -> Scores:
    """How many of the grid's borders a tile touches."""
    places, task = history.task.coordinates(), history.task
    borders = ((places == 0) | (places == np.array(task.layout) - 1)).sum(axis=-1)
    return jnp.broadcast_to(1.0 * borders, (len(history.scored()), task.n_tiles))


def _log_distance_from(tiles: Int[Array, "scored"], history: History) -> Scores:
    logs = np.log(np.maximum(history.task.manhattan_distances(), 1))
    return jnp.asarray(logs)[tiles] * history.started()


def _offsets(history: History) -> Int[Array, "scored tiles 2"]:
    places = jnp.asarray(history.task.coordinates())
    return places - places[history.previous_tiles()][:, None]


def _last_move(history: History) -> Int[Array, "scored 2"]:
    places = jnp.asarray(history.task.coordinates())
    return (places[history.previous_tiles()] - places[history.previous_tiles(2)]) * history.started(
        2
    )


def _last_reward(history: History) -> Float[Array, "scored 1"]:
    return history.rewards[jnp.maximum(history.scored() - 1, 0)] * history.started()


HABITS: dict[str, Component] = {
    each.__name__: each
    for each in (
        distance,
        stay,
        same_move,
        in_line,
        distance_from_best,
        distance_after_reward,
        stay_after_reward,
        distance_after_jump,
        late_novelty,
        edge,
    )
}
