import numpy as np
import pandas as pd
import pytest
from scipy import stats

from humansearch.analysis import search
from humansearch.analysis.regression import slopes
from humansearch.settings.search import FullExplore
from humansearch.study.strategies import search_measures
from synthetic import TASK, person, trial_table

SETTINGS = (TASK.layout, FullExplore(most_reselected=0.1, new_tiles_needed=[]), "accumulate")


def on_a_slope(*paths, participant="p", goal="accumulate"):
    """Each tile pays its own number, from 0 to 29. A path's first tile is revealed."""
    rounds = [(*np.divmod(path, TASK.height), path) for path in paths]
    return trial_table(*rounds, participant=participant).assign(goal=goal)


def describe(*people):
    trials = pd.concat(people, ignore_index=True)
    rounds = trials.drop_duplicates(["participant", "round"])
    grids = TASK.grid_table(rounds, np.tile(np.arange(30.0), (len(rounds), 1)), stand_in=False)
    return *search.describe(trials, grids, *SETTINGS), grids


def test_a_path_worked_by_hand():
    # Three steps up a column, a turn, a jump to the best tile, and a return.
    choices, people, _ = describe(on_a_slope([0, 1, 2, 3, 8, 29, 8]))
    np.testing.assert_allclose(choices["distance"][1:], [1, 1, 1, 1, 17**0.5, 17**0.5])
    expected = {
        "score": 51 / 6 / 29,
        "adjacent": 4 / 5,
        "straight": 2 / 4,
        "first_steps": (4 + 17**0.5) / 5,
        "found_maximum": 1,
        "chance_maximum": 6 / 30,
    }
    assert people.iloc[0][list(expected)].to_dict() == pytest.approx(expected)


def test_the_log_names_who_is_left_out_and_why():
    good, poor, stuck = [0, 20, 21, 22], [29, 1, 2, 3], [0, 28, 29, 29]
    choices, people, grids = describe(
        on_a_slope(good, good, stuck, participant="stuck once"),
        on_a_slope(good, stuck, stuck, participant="stuck twice"),
        on_a_slope(poor, poor, good, participant="poor"),
        on_a_slope(poor, poor, good, participant="not trying to earn", goal="find_maximum"),
    )
    assert search.exclusions(choices, people, grids, 3).to_numpy().tolist() == [
        ["stuck twice", "fewer than 3 different tiles in most rounds", "2 of 3 rounds"],
        ["poor", "earned less than chance", "mean reward 8.3, chance 14.5"],
    ]


def test_goals_are_kept_apart_and_unknown_grids_are_said_to_be():
    goals = ["accumulate"] * 6 + ["find_maximum"] * 3
    people = [
        person(each, participant=str(each)).assign(goal=goal) for each, goal in enumerate(goals)
    ]

    def measure(trials):
        grids = TASK.stand_in_table(trials, 1)
        return search_measures.measures(*search.describe(trials, grids, *SETTINGS))

    both, earners = (
        measure(pd.concat(people, ignore_index=True)),
        measure(pd.concat(people[:6], ignore_index=True)),
    )
    for name in ("score", "full_explore", "score_slope.turn", "explore_score_r"):
        assert both[name].text == earners[name].text
    assert both["step_less_chance"].n == 9
    assert both["contrast.score.rough, accumulate.rough, find maximum"].n == 9
    assert not both["maximum_slope.round"].testable
    assert not both["maximum_less_chance"].testable


def test_a_person_s_many_choices_count_as_one_person():
    rng, turns = np.random.default_rng(0), np.arange(20)
    scores = rng.normal(0.1, 0.3, (12, 1)) * turns + rng.normal(size=(12, 20))
    table = pd.DataFrame(
        {
            "participant": np.repeat(range(12), 20),
            "turn": np.tile(turns, 12),
            "score": scores.ravel(),
        }
    )
    found = slopes(table.assign(round=1), "score", ["turn", "round"])
    # In a balanced design, clustering is a t test of each person's own slope.
    person_slopes = np.polyfit(turns, scores.T, 1)[0]
    assert found["turn"].value == pytest.approx(person_slopes.mean())
    assert found["turn"].p == pytest.approx(stats.ttest_1samp(person_slopes, 0).pvalue, rel=0.02)
    assert not found["round"].testable
    assert not slopes(table[table["participant"] < 4], "score", ["turn"])["turn"].reliable
