"""A flexible predictor with no theory of search in it: one small network scores every tile, from
plain descriptions of the round so far and of the rounds that train the person's own fit."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float, Int
from numpyro.optim import Adam

from humansearch.inference.folds import Fold
from humansearch.models.history import History
from humansearch.solvers.batching import progress
from humansearch.study.extended.settings import Network
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block, Rounds

# In tiles: how far around a tile its neighbours' visits and rewards are averaged.
RADII = (0.5, 1.0, 2.0)
BATCH, STEP_SIZE = 128, 0.01
Layers = list[tuple[Float[Array, "inputs outputs"], Float[Array, "outputs"]]]
Features = Float[Any, "choices tiles features"]


def rounds_seen(block: Block, folds: Sequence[Fold]) -> Bool[np.ndarray, "rounds rounds"]:
    """Whether a round (column) trains the fit that predicts another (row). The folds must have
    been split `apart`."""
    numbers = np.array(block.round_numbers)
    seen = np.zeros((len(numbers), len(numbers)), bool)
    for fold in folds:
        if fold.held_out.participant == block.participant:
            sides = (fold.held_out, fold.training)
            seen |= np.outer(*(np.isin(numbers, side.round_numbers) for side in sides))
    # Someone's only round is on both sides, and its totals would hold its future.
    return seen & ~np.eye(len(numbers), dtype=bool)


def describe(
    task: GridTask, rounds: Rounds, seen: Bool[Array | np.ndarray, "rounds rounds"]
) -> Float[Array, "rounds entries tiles features"]:
    features, habits = jax.vmap(lambda one: _describe_round(History.of(task, one)))(rounds)
    totals = (habits * rounds.chosen[..., None]).sum(axis=1)
    counts = rounds.chosen.sum(axis=1, keepdims=True)
    elsewhere = seen @ totals / jnp.maximum(seen @ counts, 1)
    elsewhere = jnp.broadcast_to(elsewhere[:, None, None], (*features.shape[:3], habits.shape[-1]))
    return jnp.concatenate([features, elsewhere], axis=-1).astype(jnp.float32)


def _describe_round(history: History) -> tuple[Array, Array]:
    """What was known of each tile before each entry; and what kind of choice each entry was."""
    task, earlier = history.task, 1.0 * history.earlier()
    places, apart = jnp.asarray(task.coordinates()), jnp.asarray(task.manhattan_distances())
    # Before the first entry, these would name tiles that are yet to be chosen.
    landmarks = [
        jnp.where(history.started()[:, 0], each, 0)
        for each in (*map(history.previous_tiles, (1, 2, 3)), history.best_tiles())
    ]
    previous, before = landmarks[:2]
    visits = earlier @ history.indicator(history.tiles)
    from_landmarks = [
        each
        for landmark in landmarks
        for each in (jnp.log1p(apart[landmark]), apart[landmark] == 0)
    ]
    offsets, move = places - places[previous][:, None], (places[previous] - places[before])[:, None]
    of_tiles = [
        *from_landmarks,
        apart[previous] == 1,
        visits > 0,
        jnp.log1p(visits),
        *(jnp.sign(offsets[..., axis]) for axis in (0, 1)),
        *(offsets[..., axis] == 0 for axis in (0, 1)),
        (offsets == move).all(axis=-1),
        jnp.tanh((offsets * move).sum(axis=-1)),
        *(jnp.abs(places / np.maximum(np.array(task.layout) - 1, 1) - 0.5).T),
    ]
    for radius in RADII:
        near = jnp.exp(
            -0.5 * (jnp.asarray(task.euclidean_distances())[history.tiles] / radius) ** 2
        )
        weight = earlier @ near
        of_tiles += [jnp.log1p(weight), (earlier * history.rewards) @ near / (weight + 0.1)]
    seen = jnp.maximum(history.scored(), 1)
    last = history.rewards[seen - 1] * history.started()
    best = jnp.where(history.earlier(), history.rewards, -1).max(axis=1, keepdims=True)
    entries = jnp.arange(len(previous))
    habits = jnp.stack(
        [
            each[entries, history.tiles]
            for each in (*from_landmarks, apart[previous] == 1, visits > 0)
        ],
        axis=-1,
    )
    of_round = [last, best, last - best, jnp.log(seen), jnp.log1p(apart[previous, before])[:, None]]
    of_round += list((earlier @ habits / seen).T[..., None])
    return jnp.stack(
        [1.0 * each for each in jnp.broadcast_arrays(*of_tiles, *of_round)], axis=-1
    ), habits


def held_out_losses(
    features: Features,
    chosen: Int[np.ndarray, "choices"],
    people: Int[np.ndarray, "choices"],
    network: Network,
    rng: np.random.Generator,
) -> Float[np.ndarray, "choices"]:
    """Each person's choices are predicted by a network that never saw any of them."""
    groups = rng.permutation(people.max() + 1)[people] % network.folds
    losses = np.empty(len(chosen))
    with progress(network.folds * network.epochs, "network") as bar:
        for group in np.unique(groups):
            training, tested = np.flatnonzero(groups != group), np.flatnonzero(groups == group)
            sample = features[training[:: max(1, len(training) // 500)]]
            units = (sample.mean(axis=(0, 1)), sample.std(axis=(0, 1)) + 1e-3)
            sizes = [features.shape[-1], network.hidden, network.hidden, 1]
            layers = [
                (rng.normal(0, a**-0.5, (a, b)).astype("f4"), np.zeros(b, "f4"))
                for a, b in pairwise(sizes)
            ]
            batches = -(-len(training) // BATCH)
            steps, state = batches * network.epochs, _optimiser(1).init(layers)
            for _ in range(network.epochs):
                for rows in np.resize(rng.permutation(training), (batches, BATCH)):
                    state = _step(state, steps, units, features[rows], chosen[rows])
                bar.update()
            for rows in np.resize(tested, (-(-len(tested) // BATCH), BATCH)):
                losses[rows] = _losses(
                    _optimiser(1).get_params(state), units, features[rows], chosen[rows]
                )
    return losses


def _optimiser(steps: Any) -> Adam:
    return Adam(lambda step: (STEP_SIZE * (1 - step / steps)).astype(jnp.float32))


@jax.jit
def _step(
    state: Any,
    steps: int,
    units: tuple[Array, Array],
    features: Features,
    chosen: Int[Array, "choices"],
) -> Any:
    optimiser = _optimiser(steps)
    slopes = jax.grad(lambda layers: _losses(layers, units, features, chosen).mean())
    return optimiser.update(slopes(optimiser.get_params(state)), state)


@jax.jit
def _losses(
    layers: Layers, units: tuple[Array, Array], features: Features, chosen: Int[Array, "choices"]
) -> Float[Array, "choices"]:
    values = ((features - units[0]) / units[1]).reshape(-1, features.shape[-1])
    for weights, biases in layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    logits = (values @ layers[-1][0]).reshape(features.shape[:2])
    return -jax.nn.log_softmax(logits)[jnp.arange(len(chosen)), chosen]
