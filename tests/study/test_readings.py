"""Other readings of the thesis, and the measures of how locally a model predicts."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize

from humansearch.inference.fit import Estimator
from humansearch.models.general.model import GeneralModel
from humansearch.models.ucb import UcbModel
from humansearch.study.wu2018.locality import nearby_shares
from humansearch.study.wu2018.scalings import rescaled
from synthetic import TASK, person, rounds_of, trial_table

FITS = pd.DataFrame(
    {
        "participant": [*"abc"],
        "condition": ["rough", "rough", "smooth"],
        "theta_reward": 1.0,
        "theta_local": 1.0,
        "range_reward": [0.5, 1, 2],
        "range_local": 0.25,
        "weight_reward": 0.5,
        "weight_local": 0.5,
    }
)


@pytest.mark.parametrize(
    ("scaling", "odds"),
    [
        ({"power": 1}, [1, 1, 1]),
        ({"power": 1, "in_points": True}, [1, 1, 1]),
        ({"power": 1, "over": "condition"}, [2, 1, 1]),
        ({"power": 1, "over": "everybody"}, [4, 2, 1]),
        ({"power": 0}, [1 / 2, 1 / 4, 1 / 8]),
        ({"power": 0, "in_points": True}, [1 / 200, 1 / 400, 1 / 800]),
        ({"power": 2}, [2, 4, 8]),
        ({"power": -1}, [1 / 4, 1 / 16, 1 / 64]),
    ],
)
def test_scalings_worked_by_hand(scaling, odds):
    found = rescaled(FITS, scaling, {"reward": 100})
    np.testing.assert_allclose(found["weight_reward"] / found["weight_local"], odds)


@pytest.mark.parametrize("reading", ["equations", "inverse_distance"])
def test_local_readings_against_their_formulas(reading):
    rounds = rounds_of(trial_table(([2, 0], [1, 0], [50, 50])))
    (((first, ours, *_),),) = GeneralModel(("local",), local=reading).scores(
        TASK, {"length_scale": 1.0}, rounds
    )
    steps = [abs(x - 2) + abs(y - 1) for x in range(TASK.width) for y in range(TASK.height)]
    plain = np.array([1 / step if step else 1 for step in steps])
    if reading == "equations":
        plain = np.exp(plain / 0.5) / np.exp(plain / 0.5).sum()
    plain[steps.index(0)] = 0
    np.testing.assert_allclose(ours, plain)
    assert not first.any()


def test_without_its_bonus_gp_ucb_is_fitted_at_a_beta_of_zero():
    def estimator(bonus):
        model = UcbModel(local=True, clip_utility=False, probability_floor=0, bonus=bonus)
        return Estimator(model, TASK, 1)

    trials, full = person(0), estimator(True)
    (fit,) = estimator(False).fit_people(trials).itertuples()

    def nll(logs):
        parameters = {"length_scale": np.exp(logs[0]), "temperature": np.exp(logs[1]), "beta": 0.0}
        return full.losses(TASK.blocks(trials, None), [parameters])[0]

    start = np.log([fit.length_scale, fit.temperature]).clip(-5, 5)
    assert (fit.beta, fit.converged, fit.aic) == (0, True, 2 * fit.nll + 4)
    assert fit.nll == pytest.approx(nll(start))
    best = optimize.minimize(nll, start, method="Nelder-Mead", bounds=[(-5, 5)] * 2)
    assert fit.nll < best.fun + 0.01


def test_shares_within_one_step_of_the_last_tile():
    trials = trial_table(([2, 2, 5, 5], [2, 3, 0, 0], [50] * 4))
    fits = pd.DataFrame([{"participant": "p", "length_scale": 0.01, "beta": 1, "temperature": 1e9}])
    estimator = Estimator(UcbModel(), TASK, 1)
    (found,) = nearby_shares(estimator, trials, fits).itertuples()
    # So hot a model is at chance, and 5, 5 and 3 of the 30 tiles are within a step.
    assert (found.chosen, found.probability) == pytest.approx((2 / 3, 13 / 90))

    local = Estimator(UcbModel(local=True), TASK, 1)
    assert nearby_shares(local, trials, fits.assign(temperature=1))["likeliest"].item() == 1
