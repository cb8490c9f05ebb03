import jax
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import plain
from benchmarks.cases import round_posteriors
from humansearch.models.general.components import COMPONENTS
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.models.history import History
from humansearch.models.likelihood import Loss, choice_losses, score_ranges
from humansearch.models.ucb import Tracker, UcbModel
from humansearch.settings.models import COMPONENT_NAMES
from humansearch.tasks.grid.task import GridTask
from synthetic import TASK, person, rounds_of, trial_table

# Few distinct rewards, so that ties and repeated clicks are common.
entries = st.tuples(st.integers(0, 5), st.integers(0, 4), st.sampled_from([0, 35, 50, 90, 91]))
one_round = st.lists(entries, min_size=2, max_size=11).map(lambda rows: np.array(rows).T)
scales = st.floats(0.2, 5)

scores_of = jax.jit(GeneralModel.scores)
losses_of = jax.jit(choice_losses)
GENERAL = {"length_scale": 1.5} | {
    f"{kind}_{name}": 2.0 for kind in ("theta", "range") for name in COMPONENTS
}
UCB = {"length_scale": 1.5, "noise_sd": 0.3, "beta": 0.5, "temperature": 0.1}
MODELS = [
    (GeneralModel(tuple(COMPONENTS)), GENERAL),
    (GeneralModel(integration=Integration(points=6)), GENERAL),
    (UcbModel(local=True), UCB),
    (UcbModel("tracker"), UCB),
]


def unpadded(clicks):
    x, y, reward = clicks
    return x * TASK.height + y, (reward - 50) / 100


@given(one_round, scales)
def test_every_prefix_matches_scikit_learn(clicks, scale):
    belief = jax.jit(round_posteriors)(TASK, rounds_of(trial_table(clicks)), scale, 1e-4)
    ours = np.asarray(belief)[:, 0]
    expected = plain.sklearn_posteriors(TASK.coordinates(), unpadded(clicks), scale, 1e-4)
    np.testing.assert_allclose(ours[:, 1 : clicks.shape[1]], expected, atol=1e-8)
    np.testing.assert_allclose(ours[:, 0].T, [[0, 1.0001]] * TASK.n_tiles)


@given(one_round)
def test_heuristic_components_match_plain_loops(clicks):
    scores = scores_of(GeneralModel(), TASK, {"length_scale": 1.0}, rounds_of(trial_table(clicks)))
    greedy, local, novelty = np.asarray(scores)[2:, 0]
    tiles, rewards = unpadded(clicks)
    for entry in range(1, len(tiles)):
        best = max(range(entry), key=lambda seen: (rewards[seen], seen))
        assert np.flatnonzero(greedy[entry]).tolist() == [tiles[best]]
        assert set(np.flatnonzero(novelty[entry] == 0)) == set(tiles[:entry])
        steps = [
            abs(x - clicks[0, entry - 1]) + abs(y - clicks[1, entry - 1])
            for x in range(6)
            for y in range(5)
        ]
        pull = np.exp([0.5 * (5 / step if step else 1) for step in steps])
        np.testing.assert_allclose(local[entry], pull / pull.sum() * (np.array(steps) > 0))
    assert np.ptp(scores[:, 0, 0], axis=-1).max() == 0  # flat before anything is seen


@given(one_round)
def test_line_components_match_plain_loops(clicks):
    model = GeneralModel(("ahead", "sideways", "near_best"))
    scores = np.asarray(
        scores_of(model, TASK, {"length_scale": 1.0}, rounds_of(trial_table(clicks)))
    )[:, 0]
    places, steps = clicks[:2].T, [(0, 1), (0, -1), (1, 0), (-1, 0)]

    def around(place, moves):
        inside = {(x, y) for x in range(TASK.width) for y in range(TASK.height)}
        return {tuple(place + move) for move in moves} & inside

    for entry in range(1, len(places)):
        heading = tuple(np.sign(places[entry - 1] - places[max(entry - 2, 0)]))
        ahead = [heading] if heading in steps else []
        across = [step for step in steps if not ahead or np.dot(step, heading) == 0]
        best = max(range(entry), key=lambda seen: (clicks[2, seen], seen))
        found = [{divmod(tile, TASK.height) for tile in np.flatnonzero(s[entry])} for s in scores]
        previous = places[entry - 1]
        assert found == [
            around(previous, ahead),
            around(previous, across),
            around(places[best], steps),
        ]
    assert not scores[:, 0].any()


@pytest.mark.parametrize(
    "integration", [None, Integration(points=6), Integration("slice", points=3)], ids=str
)
@given(one_round, one_round, st.integers(0, 10))
def test_no_component_can_see_a_later_trial(integration, first, second, shared):
    """Two rounds that begin alike score alike, up to and including the first entry that differs."""
    shared = min(shared, first.shape[1] - 1, second.shape[1] - 1)
    second = np.hstack([first[:, :shared], second[:, shared:]])
    model = GeneralModel(tuple(COMPONENTS), integration=integration)
    one, other = (
        scores_of(model, TASK, {"length_scale": 1.5}, rounds_of(trial_table(clicks)))[
            :, 0, : shared + 1
        ]
        for clicks in (first, second)
    )
    np.testing.assert_allclose(one, other, atol=1e-8)


def test_local_follows_the_inverse_distances_of_thesis_figure_3_6():
    task = GridTask(9, 9, 50, 200)
    rounds = rounds_of(trial_table(([2, 0], [5, 0], [50, 50])), task)
    row = scores_of(GeneralModel(("local",)), task, {"length_scale": 1.0}, rounds)[0, 0, 1].reshape(
        9, 9
    )[0]
    closeness = 4.0 + 2 * np.log(row / row[5])
    np.testing.assert_allclose(
        closeness, [1.14, 1.33, 1.6, 2.0, 2.67, 4.0, 2.67, 2.0, 1.6], atol=0.005
    )


def test_variance_is_the_square_of_the_sd():
    rounds = rounds_of(person(0))
    sd = scores_of(GeneralModel(), TASK, {"length_scale": 1.0}, rounds)[1]
    variance = scores_of(GeneralModel(uncertainty="variance"), TASK, {"length_scale": 1.0}, rounds)[
        1
    ]
    np.testing.assert_allclose(variance, sd**2)


def test_ranges_cover_choices_only():
    rounds = rounds_of(trial_table(([0, 1], [0, 0], [90, 0])))
    ranges = score_ranges(scores_of(GeneralModel(), TASK, {"length_scale": 0.2}, rounds), rounds)
    # The only choice follows a reward of 0.4; the -0.5 that it earned comes too late to count.
    assert ranges[0] == pytest.approx(0.4, abs=1e-3)


@given(one_round, scales, st.floats(-3, 1), st.floats(-5, 0), st.booleans())
def test_gp_ucb_matches_the_plain_version(clicks, scale, log_beta, log_tau, local):
    point = np.array([np.log(scale), log_beta, log_tau])
    parameters = dict(zip(["length_scale", "beta", "temperature"], np.exp(point), strict=True))
    ours = losses_of(UcbModel(local=local), TASK, parameters, rounds_of(trial_table(clicks)))
    expected = plain.gp_ucb_loss(point, TASK.coordinates(), [unpadded(clicks)], 1e-4, local)
    assert ours.sum() == pytest.approx(expected, abs=1e-6)


@given(one_round, st.floats(0.01, 10))
def test_the_tracker_matches_a_kalman_recursion(clicks, noise_sd):
    first = jax.tree.map(lambda array: array[0], rounds_of(trial_table(clicks)))
    belief = Tracker(noise_sd).beliefs(History.of(TASK, first))
    mean, variance = np.zeros(TASK.n_tiles), np.full(TASK.n_tiles, 5.0)
    for entry, (tile, reward) in enumerate(zip(*unpadded(clicks), strict=True)):
        np.testing.assert_allclose(np.asarray(belief)[:, entry], [mean, variance], atol=1e-10)
        gain = variance[tile] / (variance[tile] + noise_sd**2)
        mean[tile] += gain * (reward - mean[tile])
        variance[tile] *= 1 - gain


@pytest.mark.parametrize(("model", "parameters"), MODELS)
def test_no_model_looks_ahead(model, parameters):
    trials = person(0, lengths=(20,))
    changed = trials.copy()
    changed.loc[8:, ["x", "y", "reward"]] = person(1, lengths=(20,)).loc[8:, ["x", "y", "reward"]]
    logits = jax.jit(type(model).all_logits)
    before, after = (logits(model, TASK, parameters, rounds_of(t))[0] for t in (trials, changed))
    np.testing.assert_allclose(before[:9], after[:9], atol=1e-9)
    assert not np.allclose(before[9:], after[9:])


@pytest.mark.parametrize(("model", "parameters"), MODELS)
def test_padding_reaches_neither_value_nor_gradient(model, parameters):
    clean = rounds_of(person(0, lengths=(20, 13)))
    dirty = clean._replace(
        rewards=np.where(clean.observed, clean.rewards, np.nan),
        options=np.where(clean.observed, clean.options, 999).astype(np.int32),
    )
    both = jax.jit(
        jax.value_and_grad(lambda given, rounds: choice_losses(model, TASK, given, rounds).sum())
    )
    found = jax.tree.leaves(both(parameters, dirty))
    assert np.isfinite(found).all()
    np.testing.assert_array_equal(found, jax.tree.leaves(both(parameters, clean)))


def test_an_unlikely_choice_is_floored_only_on_request():
    rounds = rounds_of(trial_table(([0, 5], [0, 4], [100, 0])))
    cold = GENERAL | {"theta_greedy": 1e5}
    assert 1e4 < losses_of(GeneralModel(), TASK, cold, rounds).sum() < np.inf
    floored = losses_of(GeneralModel(probability_floor=1e-5), TASK, cold, rounds).sum()
    assert floored == pytest.approx(-np.log(1e-5))


def test_a_config_can_name_every_component():
    assert set(COMPONENT_NAMES) == set(COMPONENTS)


@pytest.mark.parametrize(
    "model",
    [
        UcbModel(local=True),
        UcbModel("tracker", bonus=False),
        UcbModel(clip_utility=False, probability_floor=0),
    ],
)
def test_ucb_s_own_gradient_and_curvature_are_those_of_differentiating_it(model):
    rounds = rounds_of(person(0, (10, 7)))
    point = np.array([0.2, *[-0.7] * model.bonus, -3.0])
    ours = jax.jit(lambda at: model.loss(TASK, rounds).expand(at))(point)
    # Central differences, since an SD of 0 has no derivative.
    loss = Loss(model, TASK, rounds)
    logits_at, steps = jax.jit(loss.logits), 1e-6 * np.eye(len(point))
    jacobian = np.array([(logits_at(point + h) - logits_at(point - h)) / 2e-6 for h in steps])
    logits, slopes = np.asarray(logits_at(point))[rounds.chosen], jacobian[:, rounds.chosen]
    chances = np.asarray(jax.nn.softmax(logits))
    made = (np.arange(len(chances)), rounds.options[rounds.chosen])
    slopes = slopes - (slopes * chances).sum(axis=-1, keepdims=True)
    slopes *= (chances[made] > model.probability_floor)[:, None]  # a clipped loss is flat
    gradient = -slopes[:, *made].sum(axis=1)
    curvature = np.einsum("ico,jco,co->ij", slopes, slopes, chances)
    for found, expected in ((ours.gradient, gradient), (ours.curvature, curvature)):
        np.testing.assert_allclose(found, expected, atol=1e-3 * np.abs(expected).max())
    assert abs(ours.loss - jax.jit(loss.at)(point)) < 1e-4
