"""A choice with no feedback is scored, and no reward is learnt from it."""

import jax
import numpy as np
import pytest

import humansearch as hs
from humansearch.models.gp.learners import Integration
from humansearch.study.bandits import by_rate
from synthetic import TASK, person, rounds_of


def test_rescorla_wagner_matches_a_plain_loop():
    trials = hs.example_trials(bandit=True).query("participant == 's1' and round == 1")
    trials = trials.assign(reward=trials["reward"].mask(trials["trial"] % 3 == 0))
    values, expected = np.zeros(2), []
    for arm, reward in zip(trials["arm"] - 1, trials["reward"], strict=True):
        expected.append(np.exp(5 * values[arm]) / np.exp(5 * values).sum())
        if not np.isnan(reward):
            values[arm] += 0.4 * (reward - 0.5 - values[arm])
    fits = trials[["participant"]][:1].assign(learning_rate=0.4, gain=5)
    found = hs.regressors("rescorla_wagner", hs.BanditTask(), trials, fits)
    np.testing.assert_allclose(found["choice_probability"], expected)
    for model, parameters in (
        ("rescorla_wagner", fits),
        ("coupled", {"gain": 5, "lapse": 0.1, "stickiness": 0}),
    ):
        played = hs.simulate(model, hs.BanditTask(), trials, parameters)
        assert played["reward"].isna().tolist() == trials["reward"].isna().tolist()


@pytest.mark.parametrize("integration", [None, Integration(points=4)])
def test_a_gp_believes_what_it_would_without_those_trials_but_the_tiles_count_as_visited(
    integration,
):
    trials = person(0, (10,))
    unseen = trials["trial"].isin([0, 3, 4]).to_numpy()
    model, task = hs.GeneralModel(integration=integration), TASK.under("rough")
    hidden, dropped, whole = (
        jax.jit(model.scores)(task, {}, rounds_of(each.assign(revealed=False)))[:, 0]
        for each in (trials.assign(reward=trials["reward"].mask(unseen)), trials[~unseen], trials)
    )
    np.testing.assert_allclose(hidden[:3, ~unseen], dropped[:3, : (~unseen).sum()], atol=1e-9)
    np.testing.assert_allclose(hidden[3:], whole[3:])


def test_q_learnings_fast_count_of_matches_is_its_scans():
    trials = hs.example_trials(bandit=True).query("participant == 's1'")
    (block,) = hs.BanditTask().blocks(
        trials.assign(reward=trials["reward"].mask(trials["trial"] % 3 == 0))
    )
    point, rounds = np.array([0.3, 0.6, 0.4, 0.5]), jax.device_put(block.rounds)
    first = by_rate.preferences(by_rate.learning_at(point), rounds)
    expected = (first * (1 - 2 * rounds.options))[rounds.chosen].sum()
    assert by_rate.matches(point[None], rounds)[0] == pytest.approx(expected)


def test_a_users_model_can_follow_such_a_choice():
    class Sticky:
        parameters = {"pull": hs.Parameter(0, 5)}  # noqa: RUF012

        def init(self, task, params):
            return jax.numpy.zeros(2)

        def logits(self, task, params, last):
            return params["pull"] * last

        def update(self, task, params, last, option, reward):
            return self.without_reward(task, params, last, option)

        def without_reward(self, task, params, last, option):
            return jax.nn.one_hot(option, 2)

    trials = hs.example_trials(bandit=True).query("participant == 's1'")
    hidden = trials.assign(reward=trials["reward"].mask(trials["trial"] > 2))
    one, other = (
        hs.estimate(Sticky, hs.BanditTask(), each)["nll"].item() for each in (trials, hidden)
    )
    assert one == pytest.approx(other)
