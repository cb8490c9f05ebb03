import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import plain_agents
from humansearch.inference import simulate
from humansearch.models import scan
from humansearch.models.general.components import COMPONENTS
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.tasks.grid.landscapes import peak_grids
from humansearch.tasks.rounds import Block, Rounds
from humansearch.tasks.task import Games
from synthetic import TASK, person, rounds_of

EVERYTHING = GeneralModel(tuple(COMPONENTS))


def games_of(rng, count, entries=8):
    grids = peak_grids(TASK, count, rng, mean=100, sd=10, decay=0.4)
    return Games(grids[:, None], rng.random((count, entries)), np.zeros((count, entries)))


def parameters_of(rng):
    thetas = {f"theta_{name}": rng.uniform(0, 4) for name in COMPONENTS}
    return (
        thetas
        | {f"range_{name}": rng.uniform(0.5, 2) for name in COMPONENTS}
        | {"length_scale": 1.3}
    )


def play(model, parameters, games, revealed=()):
    every, options = np.ones(games.draws.shape, bool), np.zeros(games.draws.shape, np.int32)
    options[:, : len(revealed)] = revealed
    rounds = Rounds(
        options, 0.0 * options, every, every & (np.arange(every.shape[1]) >= len(revealed))
    )
    block = Block("p", "rough", tuple(range(len(every))), rounds)
    (made,) = simulate.play(model, TASK, [block], [parameters], [games])
    return block.played(made, np.take_along_axis(games.payoffs[:, 0], made, 1)).rounds


@pytest.mark.parametrize(
    "model",
    [
        EVERYTHING,
        GeneralModel(uncertainty="variance", integration=Integration(points=6)),
        GeneralModel(integration=Integration("slice", points=2)),
    ],
    ids=["fixed", "quadrature", "slice"],
)
def test_an_agent_and_the_likelihood_are_one_model(model):
    rounds, parameters = rounds_of(person(0, (10, 10))), parameters_of(np.random.default_rng(0))
    assert any(len(set(tiles)) < len(tiles) for tiles in rounds.options)  # returns are covered
    both = jax.jit(
        lambda: (
            scan.logits(model, TASK, parameters, rounds),
            model.all_logits(TASK, parameters, rounds),
        )
    )
    np.testing.assert_allclose(*both(), atol=1e-8)


def test_agents_choose_each_tile_as_often_as_the_likelihood_says():
    rng, count, revealed = np.random.default_rng(1), 3000, [3, 8, 8, 20, 11, 12, 13]
    parameters = parameters_of(rng)
    games = jax.tree.map(lambda values: values.repeat(count, axis=0), games_of(rng, 1))
    games.draws[:, -1] = (np.arange(count) + 0.5) / count
    played = play(EVERYTHING, parameters, games, revealed)
    assert (played.options[:, :-1] == revealed).all()

    logits = EVERYTHING.all_logits(TASK, parameters, played.at(slice(1)))
    counts = np.bincount(played.options[:, -1], minlength=TASK.n_tiles)
    # Evenly spaced draws leave no sampling error, only rounding.
    np.testing.assert_allclose(counts, count * jax.nn.softmax(logits[0, -1]), atol=1)


@given(st.integers(0, 10**6))
def test_a_plain_loop_makes_the_same_choices(seed):
    rng, model = np.random.default_rng(seed), GeneralModel()
    games, parameters = games_of(rng, 2), parameters_of(rng)
    slopes, plain = np.asarray(model.slopes(parameters)), plain_agents.Agent(TASK, 1.3, 1e-4)
    expected = [
        plain.play(slopes, *game) for game in zip(games.payoffs[:, 0], games.draws, strict=True)
    ]
    np.testing.assert_array_equal(play(model, parameters, games).options, expected)


def test_peaks_follow_the_thesis_s_rule():
    grids = peak_grids(TASK, 2000, np.random.default_rng(0), mean=200, sd=50, decay=0.4)
    heights, distances = grids.max(axis=1), TASK.euclidean_distances()[grids.argmax(axis=1)]
    assert np.abs(grids - heights[:, None] * np.exp(-0.4 * distances)).max() < 1
    assert stats.kstest(heights, stats.norm(200, 50).cdf).pvalue > 1e-3
    assert stats.chisquare(np.bincount(grids.argmax(axis=1))).pvalue > 1e-3
