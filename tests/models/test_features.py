"""Tile features, from a table to the likelihood and the agents."""

from dataclasses import replace

import jax
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from humansearch.errors import StudyError
from humansearch.inference.simulate import Simulator
from humansearch.models import scan
from humansearch.models.general.model import GeneralModel
from humansearch.models.history import History
from humansearch.tasks.grid import sequences
from humansearch.tasks.grid.features import with_features
from humansearch.tasks.rounds import Block, Rounds
from synthetic import TASK, person, rounds_of

BRIGHT = replace(TASK, features=("brightness",))
PEAK = {"mean": 200, "sd": 50, "decay": 0.4}


def test_agents_and_the_likelihood_see_the_same_brightness():
    rng, model = np.random.default_rng(0), GeneralModel(("reward", "uncertainty"))
    rewards, brightness = sequences.draw_grids(BRIGHT, ["B", "L"], PEAK, rng)
    free = np.ones((2, 8), bool)
    rounds = Rounds(np.zeros((2, 8), np.int32), np.zeros((2, 8)), free, free, brightness[:, None])
    values = {"theta_reward": 3.0, "theta_uncertainty": 1.0, "length_scale": 1.5}
    simulator = Simulator(BRIGHT, {("p", 0): rewards[0], ("p", 1): rewards[1]}, 1)
    played = simulator.play(model, [Block("p", "rough", (0, 1), rounds)], [values], "test")[
        0
    ].rounds
    fast = jax.jit(GeneralModel.all_logits)
    plain = jax.jit(scan.logits)(model, BRIGHT, values, played)
    np.testing.assert_allclose(fast(model, BRIGHT, values, played), plain, atol=1e-8)
    assert np.abs(fast(model, TASK, values, played) - plain).max() > 0.1


@given(st.integers(0, 10**6))
def test_brightness_tells_the_reward_on_b_grids_alone(seed):
    rng = np.random.default_rng(seed)
    rewards, brightness = sequences.draw_grids(BRIGHT, ["LU", "L", "B"], PEAK, rng)
    assert np.ptp(brightness[0]) == 0
    assert not np.allclose(brightness[1], rewards[1] / rewards[1].max())
    np.testing.assert_allclose(brightness[2], rewards[2] / rewards[2].max())
    assert len(np.unique(brightness[2])) <= sequences.brightness_levels(BRIGHT)


@pytest.fixture
def grids():
    index = pd.MultiIndex.from_product(
        [["p"], [1, 2], range(6), range(5)], names=["participant", "round", "x", "y"]
    )
    return index.to_frame(index=False).assign(brightness=np.arange(60) / 60)


def attach(grids):
    return with_features(TASK.blocks(person(0, (5, 5))), grids, ["brightness"], 6, 5)[0].rounds


def test_the_order_of_the_rows_does_not_matter(grids):
    features = attach(grids.sample(frac=1, random_state=0)).features
    np.testing.assert_array_equal(features.ravel(), np.arange(60) / 60)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(index=36), r"round 2, tile \(1, 1\): brightness is nan"),
        (lambda table: table.assign(brightness=255), "a number from 0 to 1"),
        (lambda table: pd.concat([table, table.tail(1)]), r"tile \(5, 4\) is listed twice"),
        (lambda table: table.drop(columns="brightness"), "no such column"),
    ],
)
def test_a_faulty_table_is_refused_by_place(grids, spoil, message):
    with pytest.raises(StudyError, match=message):
        attach(spoil(grids))


def test_features_are_never_ignored_in_silence():
    with pytest.raises(StudyError, match="does not read the tiles' brightness"):
        History.of(BRIGHT, rounds_of(person(0)).at(0))
