from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks import plain
from benchmarks.cases import unpadded
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.predict import cross_validate
from humansearch.models.general.evolution import EvolvedModel
from humansearch.models.general.fit import LOWEST_TEMPERATURE
from humansearch.models.general.model import GeneralModel
from humansearch.models.ucb import UcbModel
from synthetic import TASK, person, trial_table

FIXED = GeneralModel()
FREE = GeneralModel(free_length_scale=True)
UCB = UcbModel()
TRACKER = UcbModel("tracker", local=True)


def estimator(model):
    return Estimator(model, TASK, 1)


def objective(fits):
    return fits["nll"] + LOWEST_TEMPERATURE * fits.filter(regex="^theta_").abs().sum(axis="columns")


def test_a_fit_does_not_depend_on_who_else_is_fitted():
    people = [
        person(0, participant="a"),
        person(1, (20, 13, 7), participant="b"),
        person(2, (9, 9), participant="c"),
    ]
    together = estimator(FIXED).fit_people(pd.concat(people))
    alone = pd.concat([estimator(FIXED).fit_people(one) for one in people], ignore_index=True)
    pd.testing.assert_frame_equal(together, alone, rtol=1e-9)
    assert together["n_choices"].tolist() == [60, 40, 18]
    np.testing.assert_allclose(together["aic"], 2 * together["nll"] + 12)
    np.testing.assert_allclose(together["bic"], 2 * together["nll"] + 6 * np.log([60, 40, 18]))
    np.testing.assert_allclose(
        together["pseudo_r2"], 1 - together["nll"] / np.log(30) / [60, 40, 18]
    )
    np.testing.assert_allclose(together.filter(regex="^weight_").sum(axis="columns"), 1)


def test_a_held_out_round_is_scored_by_a_fit_that_never_saw_it():
    trials = person(0)
    fold = cross_validate(estimator(FIXED), TASK.blocks(trials)).iloc[1]
    rest = estimator(FIXED).fit_people(trials[trials["round"] != 2])
    blocks = TASK.blocks(trials[trials["round"] == 2])
    assert fold["round"] == 2
    assert fold["training_nll"] == pytest.approx(rest["nll"].item())
    assert fold["nll"] == pytest.approx(
        estimator(FIXED).losses(blocks, estimator(FIXED).stored(rest, blocks)).item()
    )


def test_a_single_round_is_held_out_in_later_blocks_that_no_fit_has_seen():
    trials = person(0, (20,))
    folds = cross_validate(estimator(FIXED), TASK.blocks(trials))
    assert folds["n_choices"].tolist() == [3, 3, 2, 2] and set(folds["round"]) == {1}
    earlier = estimator(FIXED).fit_people(trials[trials["trial"] <= 13])
    assert folds["training_nll"][1] == pytest.approx(earlier["nll"].item())


@pytest.mark.parametrize("model", [FIXED, FREE, UCB, TRACKER])
def test_clicking_one_tile_throughout_gives_a_finite_flagged_fit(model):
    stuck = ([2] * 21, [3] * 21, 80 + np.arange(21) % 3)
    fit = estimator(model).fit_people(trial_table(stuck, stuck, stuck)).iloc[0]
    assert 0 <= fit["nll"] < 1
    assert fit["converged"]
    assert fit["at_bound"]


def test_someone_whom_no_component_helps_is_flagged_and_has_no_weights():
    fit = estimator(replace(FIXED, l1=1e6)).fit_people(person(0)).iloc[0]
    assert fit["random"]
    assert fit.filter(regex="^(weight_|temperature)").isna().all()
    assert fit["nll"] == pytest.approx(60 * np.log(30))


def test_a_constant_component_has_no_weight():
    fit = estimator(FIXED).fit_people(person(0).assign(reward=50.0)).iloc[0]
    assert fit["theta_reward"] == 0
    assert fit["converged"]
    assert "theta_reward" in fit["bounds_hit"]


def test_a_nan_stops_the_fit_and_names_the_participant():
    trials = person(0, participant="007")
    trials.loc[5, "reward"] = np.inf
    with pytest.raises(StudyError, match="participant 007"):
        estimator(FIXED).fit_people(trials)


def test_a_free_length_scale_beats_a_fine_scan():
    trials, scales = person(3), np.geomspace(0.2, 5, 160)
    copies = pd.concat(trials.assign(participant=str(s), condition=str(s)) for s in scales)
    scan = Estimator(FIXED, replace(TASK, length_scale={str(s): s for s in scales})).fit_people(
        copies
    )
    free = estimator(FREE).fit_people(trials)
    assert objective(scan).min() - 0.05 < objective(free).item() < objective(scan).min() + 1e-4
    assert free["aic"].item() == pytest.approx(2 * free["nll"].item() + 14)


@pytest.mark.parametrize("model", [FIXED, FREE, replace(FIXED, signed=True)])
def test_differential_evolution_approaches_but_never_beats_newton(model):
    exact = estimator(model).fit_people(person(0))
    evolved = estimator(EvolvedModel(**vars(model))).fit_people(person(0))
    assert -1e-4 < (objective(evolved) - objective(exact)).item() < 0.5


def test_differential_evolution_repeats_itself():
    first, second = (estimator(EvolvedModel()).fit_people(person(0)) for _ in range(2))
    pd.testing.assert_frame_equal(first, second, check_exact=True)


def test_a_floor_lets_the_fit_give_up_on_a_wild_choice():
    steady = ([2] * 21, [3] * 21, [80] * 21)
    wild = ([2] * 20 + [5], [3] * 20 + [0], [80] * 20 + [10])
    model = GeneralModel(("greedy",), probability_floor=1e-3)
    fit = estimator(model).fit_people(trial_table(steady, steady, wild)).iloc[0]
    assert fit["nll"] == pytest.approx(-np.log(1e-3) - 59 * np.log1p(-1e-3))
    assert fit["converged"]


def test_the_gp_ucb_fit_matches_the_authors_recipe():
    trials = person(4, (8, 8))
    rounds = unpadded(TASK.blocks(trials)[0], TASK)
    theirs = plain.evolve_gp_ucb(TASK.coordinates(), rounds, 1e-4, np.random.default_rng(0))
    assert estimator(UCB).fit_people(trials)["nll"].item() == pytest.approx(theirs.fun, abs=0.01)


def test_the_last_round_alone_scores_as_it_does_among_all_folds():
    trials = pd.concat([person(0, participant="a"), person(1, (20, 13, 7), participant="b")])
    last = cross_validate(estimator(FIXED), TASK.blocks(trials), "last")
    folds = (
        cross_validate(estimator(FIXED), TASK.blocks(trials))
        .query("round == 3")
        .reset_index(drop=True)
    )
    pd.testing.assert_frame_equal(last, folds, rtol=1e-5)
