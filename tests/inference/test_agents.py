import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from humansearch.inference import agents
from humansearch.inference.agents import FREE_CHOICE, Games
from humansearch.models.general.components import COMPONENTS, GENERAL_COMPONENTS
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.models.likelihood import choice_losses
from humansearch.study.benchmarks import plain_agents
from humansearch.tasks.landscapes import peak_grids
from humansearch.tasks.rounds import Rounds
from synthetic import TASK

EVERYTHING = GeneralModel(tuple(COMPONENTS))
losses_of = jax.jit(choice_losses)


def games_of(rng, count, entries=8):
    given = np.full((count, entries), FREE_CHOICE)
    grids = peak_grids(TASK, count, rng, mean=100, sd=10, decay=0.4)
    return Games(grids, given, rng.random(given.shape), rng.normal(size=given.shape))


def parameters_of(rng):
    thetas = {f"theta_{name}": rng.uniform(0, 4) for name in COMPONENTS}
    return (
        thetas
        | {f"range_{name}": rng.uniform(0.5, 2) for name in COMPONENTS}
        | {"length_scale": 1.3}
    )


def play(model, parameters, games):
    by_game = {name: np.full(len(games.grids), value) for name, value in parameters.items()}
    return agents.play(model, TASK, by_game, games)


@pytest.mark.parametrize(
    "model",
    [
        EVERYTHING,
        GeneralModel(uncertainty="variance", integration=Integration(points=6)),
        GeneralModel(integration=Integration("slice", points=2)),
    ],
    ids=["fixed", "quadrature", "slice"],
)
def test_the_simulator_and_the_likelihood_are_one_model(model):
    rng = np.random.default_rng(0)
    games, parameters = games_of(rng, 6), parameters_of(rng)
    games.given[:3, 0] = 7
    played, chosen = play(model, parameters, games), games.given == FREE_CHOICE
    rounds = Rounds(played.tiles, played.rewards, np.ones_like(chosen), chosen)
    expected = losses_of(model, TASK, parameters, rounds)
    np.testing.assert_allclose(played.losses * chosen, expected, atol=1e-8)
    assert (played.tiles[:3, 0] == 7).all()
    assert any(len(set(tiles)) < len(tiles) for tiles in played.tiles)  # returns were covered
    hidden = np.take_along_axis(games.grids, played.tiles, axis=1)
    np.testing.assert_allclose(played.rewards, hidden + games.noise)


def test_agents_choose_each_tile_as_often_as_the_likelihood_says():
    rng, count = np.random.default_rng(1), 3000
    parameters, one = parameters_of(rng), games_of(rng, 1)
    one.given[:, :7] = [3, 8, 8, 20, 11, 12, 13]
    games = jax.tree.map(lambda values: values.repeat(count, axis=0), one)
    games.draws[:, -1] = (np.arange(count) + 0.5) / count
    played = play(EVERYTHING, parameters, games)
    every = np.ones((1, 8), bool)
    logits = EVERYTHING.logits(
        TASK, parameters, Rounds(played.tiles[:1], played.rewards[:1], every, every)
    )
    counts = np.bincount(played.tiles[:, -1], minlength=TASK.n_tiles)
    # Evenly spaced draws leave no sampling error, only rounding.
    np.testing.assert_allclose(counts, count * jax.nn.softmax(logits[0, -1]), atol=1)


@given(st.integers(0, 10**6))
def test_a_plain_loop_makes_the_same_choices(seed):
    rng = np.random.default_rng(seed)
    games, parameters = games_of(rng, 2), parameters_of(rng)
    games.noise[:] = 0
    slopes = [
        parameters[f"theta_{name}"] / parameters[f"range_{name}"] for name in GENERAL_COMPONENTS
    ]
    plain = plain_agents.Agent(TASK, 1.3, 1e-4)
    expected = [plain.play(slopes, *game) for game in zip(games.grids, games.draws, strict=True)]
    np.testing.assert_array_equal(play(GeneralModel(), parameters, games).tiles, expected)


def test_peaks_follow_the_thesis_s_rule():
    grids = peak_grids(TASK, 2000, np.random.default_rng(0), mean=200, sd=50, decay=0.4)
    heights, distances = grids.max(axis=1), TASK.euclidean_distances()[grids.argmax(axis=1)]
    assert np.abs(grids - heights[:, None] * np.exp(-0.4 * distances)).max() < 1
    assert stats.kstest(heights, stats.norm(200, 50).cdf).pvalue > 1e-3
    assert stats.chisquare(np.bincount(grids.argmax(axis=1))).pvalue > 1e-3
