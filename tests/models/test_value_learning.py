import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import humansearch as hs
from conftest import public_file
from humansearch.models.planners import BayesianModel
from humansearch.models.planning import beliefs, tracking
from humansearch.models.planning.learners import Learners
from humansearch.settings.models import Planning

THREE, POINTS = hs.BanditTask(3), hs.BanditTask(4, points=True, reward_centre=40, reward_scale=80)


@pytest.fixture(scope="module")
def zorowitz():
    return pd.read_csv(public_file("zorowitz2023/trials.csv")).eval("arm = arm + 1")


def probabilities(model, task, trials, **parameters):
    fits = trials[["participant"]].drop_duplicates().assign(**parameters)
    return hs.regressors(model, task, trials, fits)["choice_probability"].to_numpy()


def test_the_reference_likelihood(zorowitz):
    rates = {"learning_rate_positive": 0.4, "learning_rate_negative": 0.2, "gain": 5}
    found = probabilities(
        "rescorla_wagner_asymmetric", THREE, zorowitz.query("participant == 1"), **rates
    )
    assert -np.log(found).sum() == pytest.approx(95.0119770161, abs=1e-8)


@pytest.mark.parametrize(
    ("model", "most"), [("rescorla_wagner", 2208.14), ("rescorla_wagner_asymmetric", 2136.92)]
)
def test_the_reference_optima(zorowitz, model, most):
    assert most - 2 < hs.estimate(model, THREE, zorowitz)["nll"].sum() <= most


def in_points(seed):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "participant": "a",
            "trial": range(20),
            "arm": rng.integers(1, 5, 20),
            "reward": rng.permutation(20) * 4.0,
        }
    )


@given(seed=st.integers(0, 999), drift=st.floats(1e-4, 2), bonus=st.floats(-3, 3))
def test_the_kalman_filter_is_the_posterior_of_a_random_walk(seed, drift, bonus):
    """By conditioning one Gaussian on all of an arm's rewards at once."""
    trials, expected = in_points(seed), []
    for now, chosen in enumerate(trials["arm"]):
        values = []
        for arm in range(1, 5):
            times = np.flatnonzero(trials["arm"][:now] == arm)
            link = 1 + drift * times
            weights = np.linalg.solve(
                np.minimum.outer(link, link) + 0.25 * np.eye(len(times)), link
            )
            mean = weights @ POINTS.scaled(trials["reward"].to_numpy()[times])
            values.append(3 * (mean + bonus * np.sqrt(1 + drift * now - weights @ link)))
        expected.append(np.exp(values[chosen - 1]) / np.exp(values).sum())
    np.testing.assert_allclose(
        probabilities("kalman", POINTS, trials, drift=drift, bonus=bonus, gain=3), expected
    )


def test_win_stay_is_fitted_by_counting():
    trials = in_points(3).assign(arm=np.repeat([1, 2, 2, 4, 1, 3, 3, 3, 2, 1], 2))
    stayed, won = (trials["arm"].diff() == 0)[1:], (trials["reward"].shift() > 40)[1:]
    fit = hs.estimate("win_stay", POINTS, trials).iloc[0]
    assert fit["stay_after_win"] == pytest.approx(stayed[won].mean(), abs=0.005)
    assert fit["shift_after_loss"] == pytest.approx(1 - stayed[~won].mean(), abs=0.005)


def test_forced_trials_teach_and_are_not_scored():
    trials, parameters = in_points(0), {"learning_rate": 0.5, "gain": 4}
    forced = trials.assign(revealed=trials["trial"] < 8)
    free = probabilities("rescorla_wagner", POINTS, trials, **parameters)
    np.testing.assert_allclose(
        probabilities("rescorla_wagner", POINTS, forced, **parameters), free[8:]
    )
    played = hs.simulate("rescorla_wagner", POINTS, forced, parameters)
    assert played["arm"][:8].tolist() == trials["arm"][:8].tolist()


def test_acunas_models_refuse_another_design():
    with pytest.raises(hs.StudyError, match="need two arms"):
        hs.estimate("structure", POINTS, in_points(0))


def interleaved(seed):
    rng = np.random.default_rng(seed)
    columns = {
        "round": rng.permutation([1, 2, 3] * 8),
        "arm": rng.integers(1, 3, 24),
        "reward": rng.integers(2, size=24),
    }
    return pd.DataFrame({"participant": "a", "trial": range(24), "condition": "all"} | columns)


@given(seed=st.integers(0, 999))
def test_with_interleaved_rounds_the_belief_holds_all_the_past_and_none_of_the_future(seed):
    trials, counts, expected = interleaved(seed), np.zeros((4, 4), int), []
    for row in trials.itertuples():
        expected.append(0.3 + beliefs.coupling_evidence(counts).sum())
        counts[row.round, 2 * row.arm - 1 - row.reward] += 1
    found = tracking.with_beliefs(trials.sort_values(["round", "trial"]), 0.3).sort_values("trial")
    np.testing.assert_allclose(found["log_odds"], expected, atol=1e-9)


def test_agents_and_regressors_follow_the_same_interleaved_order():
    learners = Learners.of(
        Planning(discount=0.9, horizon=4, gittins_horizon=10, prior_coupling=0.5)
    )
    model, task, trials = (
        BayesianModel(values="structure", learners=learners),
        hs.BanditTask(),
        interleaved(1),
    )
    played = hs.simulate(model, task, trials, {"gain": 1000}).drop(columns="data")
    values = hs.regressors(model, task, played, pd.DataFrame({"participant": ["a"], "gain": 1000}))
    assert values["choice_probability"].min() > 0.1
    np.testing.assert_allclose(
        values["belief_in_coupling"], tracking.with_beliefs(played, 0)["belief_in_coupling"]
    )


def test_a_users_model_that_carries_a_state_refuses_interleaved_rounds():
    class Carrying:
        parameters = {"gain": hs.Parameter(0, 1)}  # noqa: RUF012
        init = staticmethod(lambda task, params: np.zeros(2))
        logits = carry = staticmethod(lambda task, params, state: params["gain"] * state)
        update = staticmethod(lambda task, params, state, option, reward: state + reward)

    with pytest.raises(hs.StudyError, match="interleaved"):
        hs.estimate(Carrying, hs.BanditTask(), interleaved(0))
