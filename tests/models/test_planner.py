import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, optimize, special, stats

from benchmarks import planner_case
from humansearch.errors import StudyError
from humansearch.models.planning import beliefs, planner
from humansearch.models.planning.beliefs import SWAPPED, States
from humansearch.models.planning.gittins import Gittins
from humansearch.models.planning.planner import Planner, preference

PAPER = Planner(55, 0.98)
some_counts = st.lists(st.integers(0, 30), min_size=4, max_size=4)


def state(counts, prior_log_odds=0.0):
    counts = np.array([counts])
    return States(counts, prior_log_odds + beliefs.coupling_evidence(counts))


def random_states(count, most=40, seed=0):
    rng = np.random.default_rng(seed)
    pulls = rng.integers(0, most, (count, 2)) // rng.integers(1, 8, (count, 2))
    wins = rng.binomial(pulls, rng.random((count, 2)))
    counts = np.stack([wins, pulls - wins], axis=-1).reshape(count, 4)
    return States(counts, rng.normal(0, 4, count))


def enumerated(counts, coupled, horizon, discount):
    """Every history, with Bayes' rule at each step."""
    if not horizon:
        return [0, 0]
    s1, f1, s2, f2 = counts
    shared = (1 + s1 + f2) / (2 + sum(counts))
    arms = [(shared, (1 + s1) / (2 + s1 + f1)), (1 - shared, (1 + s2) / (2 + s2 + f2))]
    values = [0, 0]
    for arm, (together, alone) in enumerate(arms):
        for lost, (p, q) in enumerate([(together, alone), (1 - together, 1 - alone)]):
            chance = coupled * p + (1 - coupled) * q
            after = [n + (place == 2 * arm + lost) for place, n in enumerate(counts)]
            later = enumerated(after, coupled * p / chance, horizon - 1, discount)
            values[arm] += chance * (1 - lost + discount * max(later))
    return values


@pytest.mark.parametrize("horizon", [1, 2, 5])
@given(counts=some_counts, log_odds=st.floats(-8, 8))
def test_the_planner_equals_enumeration(horizon, counts, log_odds):
    found = Planner(horizon, 0.9).values(States(np.array([counts]), np.array([log_odds])))[0]
    np.testing.assert_allclose(found, enumerated(counts, special.expit(log_odds), horizon, 0.9))


def test_the_reference_values():
    found = PAPER.values(state([1, 0, 5, 2]))[0]
    np.testing.assert_allclose(found, [23.4079407839, 23.3673729786], rtol=0, atol=1e-9)
    leads = [np.diff(PAPER.values(state([1, 0, 5, 1], prior))).item() for prior in (-30, 0, 30)]
    np.testing.assert_allclose(leads, [-0.031, 0.006, 0.333], atol=5e-4)


def test_the_reference_indices():
    counts = np.array([[0, 0, 1, 0], [0, 1, 0, 0]])
    found = Gittins(200, 0.9).values(counts).ravel()[:3]
    np.testing.assert_allclose(found, [0.7029, 0.8001, 0.5001], atol=6e-5)
    np.testing.assert_allclose(Gittins(1000, 0.98).values(counts)[0], [0.8284, 0.8825], atol=6e-5)


@pytest.mark.parametrize(("wins", "losses"), [(0, 7), (12, 9), (200, 30)])
@pytest.mark.parametrize("discount", [0.5, 0.98])
def test_the_table_of_indices_agrees_with_root_finding(wins, losses, discount):
    def gain(known):
        values = np.zeros(1002)
        for depth in range(1000, -1, -1):
            mean = (1 + wins + np.arange(depth + 1)) / (2 + wins + losses + depth)
            pull = mean - known + discount * (mean * values[1:] + (1 - mean) * values[:-1])
            values = np.maximum(pull, 0)
        return pull[0]

    found = Gittins(1000, discount).values(np.array([wins, losses, 0, 0]))[0]
    assert found == pytest.approx(optimize.brentq(gain, 0, 1), abs=3e-5)


@given(some_counts, st.floats(-40, 40))
def test_swapping_the_arms_swaps_the_values(counts, prior):
    one, other = state(counts, prior), state(np.array(counts)[SWAPPED], prior)
    np.testing.assert_allclose(PAPER.values(one), PAPER.values(other)[:, ::-1], rtol=1e-13)
    # The planner mirrors states itself, so the recursion is asked directly too.
    both = np.resize(np.concatenate([one.counts, other.counts]), (16, 4)).T.astype(float)
    raw = planner.lookahead.action_values(55, 0.98, both, np.resize(one.log_odds, 16))
    np.testing.assert_allclose(raw[:, 0], raw[::-1, 1], rtol=1e-13)


def test_sure_of_coupling_it_is_myopic():
    states = random_states(64)._replace(log_odds=np.full(64, 1e3))
    myopic = np.diff(beliefs.coupled_rates(states.counts))
    np.testing.assert_allclose(np.diff(PAPER.values(states)), myopic, atol=1e-10)


def test_sure_of_independence_it_parts_from_gittins_only_by_exploring_less():
    states = random_states(800)._replace(log_odds=np.full(800, -1e3))
    ours, index = PAPER.choices(states), preference(Gittins(1000, 0.98).values(states.counts))
    apart = ours != index
    assert 0 < apart.mean() < 0.05
    greedy = preference(beliefs.independent_rates(states.counts))
    np.testing.assert_array_equal(ours[apart], greedy[apart])
    # With a discount that makes 55 pulls as good as forever, they never part.
    patient = preference(Gittins(200, 0.9).values(states.counts))
    np.testing.assert_array_equal(Planner(55, 0.9).choices(states), patient)


def test_a_bound_settles_many_choices_and_changes_none():
    states = random_states(800, seed=1)
    assert 0.2 < PAPER.settled(states).mean() < 0.9
    np.testing.assert_array_equal(PAPER.choices(states), preference(PAPER.values(states)))


@pytest.mark.parametrize("count", [1, 9, 70])
def test_only_states_that_would_not_fill_a_batch_wait_and_some_state_never_does(count):
    states = random_states(count, seed=2)
    found, plain = PAPER.choices(states, may_wait=True), PAPER.choices(states)
    waiting = found.mask
    assert waiting.sum() < min(count, planner.LANES)
    assert waiting.any() == (count > 1)
    np.testing.assert_array_equal(found[~waiting], plain[~waiting])


def test_choices_too_close_for_float32_are_those_of_float64():
    one = np.array([[3, 1, 1, 0]])

    def lead(log_odds):
        return np.diff(PAPER.values(States(one, np.array([log_odds])))).item()

    level = optimize.brentq(lead, -20, 20)
    states = States(one.repeat(4, axis=0), level + np.array([-1e-5, -1e-6, 1e-6, 1e-5]))
    assert PAPER.choices(states).tolist() == [0, 0, 1, 1]


def test_near_certainty_of_coupling_settles_a_choice_and_settles_it_rightly():
    states = random_states(160, most=8)._replace(log_odds=np.linspace(4, 12, 160))
    assert PAPER.settled(states).mean() > 0.5
    np.testing.assert_array_equal(PAPER.choices(states), preference(PAPER.values(states)))


@given(some_counts)
def test_the_bounds_on_regret_hold(counts):
    rates = np.linspace(0, 1, 4001)
    first, second = stats.beta(*np.add(1, counts[:2])), stats.beta(*np.add(1, counts[2:]))
    exact = integrate.simpson(first.cdf(rates) * second.sf(rates), x=rates)
    assert planner._independent_regret(np.array([counts]))[0] >= exact
    shared = stats.beta(*1 + beliefs.pooled(np.array(counts))).pdf(rates)
    exact = integrate.simpson(np.maximum(1 - 2 * rates, 0) * shared, x=rates)
    assert planner._coupled_regret(np.array([counts]))[0] == pytest.approx(exact, abs=1e-6)


def test_a_task_of_a_thousand_trials_stays_finite():
    for counts in ([1000, 0, 0, 0], [0, 500, 0, 500], [250, 250, 499, 1]):
        values = PAPER.values(state(counts))
        assert ((values > 0) & (values < 50)).all()


def test_the_benchmark_agrees_with_plain_numpy_or_earns_no_timing(monkeypatch):
    run = lambda: planner_case.time_planner(PAPER, random_states(16), 8, np.random.default_rng(0))  # noqa: E731
    assert run()[0]["agreement"].startswith("the same choices")
    monkeypatch.setattr(planner_case.PlainPlanner, "values", lambda *_: np.zeros(2))
    with pytest.raises(StudyError, match="choices differ"):
        run()
