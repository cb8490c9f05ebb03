import numpy as np
import pandas as pd
import pytest

from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.models.general.model import GeneralModel
from humansearch.study.strategies.settings import SpecialCase
from humansearch.study.strategies.special_cases import play_as, slopes_of
from synthetic import TASK, person

SLOPES = {"reward": 5.0, "uncertainty": 1.0, "greedy": 2.0, "local": 12.0, "novelty": 1.5}


def play(trials, slopes=SLOPES, name="test"):
    simulator = Simulator(TASK, TASK.stand_ins(trials, 1), 1)
    return TASK.with_choices(
        trials, play_as(name, slopes, simulator, GeneralModel(), TASK.blocks(trials))
    )


def test_an_agent_keeps_its_person_s_design_and_ignores_who_else_plays():
    people = [
        person(0, participant="a"),
        person(1, (9, 4), participant="b"),
        person(2, participant="c"),
    ]
    trials = pd.concat(people, ignore_index=True)
    together = play(trials)
    pd.testing.assert_frame_equal(together, pd.concat(map(play, people), ignore_index=True))
    kept = ["participant", "round", "trial", "revealed"]
    pd.testing.assert_frame_equal(together[kept], trials[kept], check_dtype=False)
    same_tile = (together[["x", "y"]] == trials[["x", "y"]]).all(axis="columns")
    assert same_tile[trials["revealed"]].all()
    assert same_tile.mean() < 0.5
    assert not together.equals(play(trials, name="another stage"))


def test_fits_to_simulated_play_centre_on_the_parameters_that_made_it():
    trials = pd.concat([person(0, (20,) * 12).assign(participant=str(each)) for each in range(16)])
    fits = Estimator(GeneralModel(), TASK, 1).fit_people(play(trials))
    for name, slope in SLOPES.items():
        found = fits[f"theta_{name}"] / fits[f"range_{name}"]
        assert abs(found.mean() - slope) < 4 * found.sem()
        assert found.sem() < slope / 4


def test_epsilon_greedy_returns_to_the_best_tile_at_its_stated_rate():
    trials = pd.concat([person(0).assign(participant=str(each)) for each in range(40)])
    returns = []
    for _, clicks in play(trials, slopes_of(SpecialCase(epsilon=0.3), TASK)).groupby(
        ["participant", "round"]
    ):
        tiles, rewards = (
            (clicks["x"] * TASK.height + clicks["y"]).to_numpy(),
            clicks["reward"].to_numpy(),
        )
        returns += [tiles[now] == tiles[rewards[:now].argmax()] for now in range(1, len(tiles))]
    assert np.mean(returns) == pytest.approx(0.7, abs=4 * np.sqrt(0.21 / len(returns)))


def test_a_nan_stops_the_job_and_names_the_participant():
    with pytest.raises(StudyError, match="participant p's agent"):
        play(person(0), SLOPES | {"reward": np.nan})
