import jax
import numpy as np
import pytest
from scipy import optimize, special

import humansearch as hs
from humansearch.models.general.extended import RIDGES, ExtendedModel
from humansearch.models.general.habits import HABITS
from humansearch.study.extended import network
from humansearch.study.extended.settings import Network
from synthetic import TASK, person

TRIALS = person(2, (20, 20))
(BLOCK,) = TASK.blocks(TRIALS)
KNOWN = TASK.under(BLOCK.condition)


def test_each_habit_is_what_its_sentence_says():
    scores = ExtendedModel(components=tuple(HABITS)).scores(KNOWN, {}, BLOCK.rounds)[:, 0]
    path, places = TRIALS.query("round == 1")[["x", "y"]].to_numpy(), TASK.coordinates()
    for now in range(1, len(path)):
        apart = np.abs(places - path[now - 1]).sum(axis=1)
        jump = np.abs(path[now - 1] - path[now - 2]).sum() if now > 1 else 1
        new = [not (path[:now] == place).all(axis=1).any() for place in places]
        borders = [
            (x in (0, TASK.width - 1)) + (y in (0, TASK.height - 1)) for x, y in places.tolist()
        ]
        far = np.log(apart.clip(1))
        np.testing.assert_allclose(
            scores[:, now],
            [far, apart == 0, far * np.log(max(jump, 1)), np.multiply(new, now / 20), borders],
        )


def test_the_fit_is_scipys_optimum_at_the_ridge_with_the_most_evidence():
    model = ExtendedModel(l1=0.0)
    scores = np.asarray(model.scores(KNOWN, {}, BLOCK.rounds))[:, BLOCK.rounds.chosen]
    chosen, found = BLOCK.rounds.options[BLOCK.rounds.chosen], {}

    def objective(slopes, ridge):
        logits = jax.numpy.tensordot(slopes, scores, 1)
        return (
            -jax.nn.log_softmax(logits)[np.arange(len(chosen)), chosen].sum()
            + ridge * slopes @ slopes / 2
        )

    for ridge in RIDGES:
        end = optimize.minimize(
            jax.jit(jax.value_and_grad(objective)), np.zeros(len(scores)), (ridge,), jac=True
        )
        found[ridge] = (
            end.fun + np.linalg.slogdet(jax.hessian(objective)(end.x, ridge) / ridge)[1] / 2,
            end.x,
        )
    best, fit = (
        min(found, key=lambda ridge: found[ridge][0]),
        hs.estimate(model, TASK, TRIALS).iloc[0],
    )
    assert fit["ridge"] == best and fit["length_scale"] == 1.5
    np.testing.assert_allclose(model.slopes(fit), found[best][1], atol=1e-3)


def test_the_networks_features_of_a_round_cannot_see_its_future():
    changed = BLOCK.rounds._replace(
        options=BLOCK.rounds.options.copy(), rewards=BLOCK.rounds.rewards.copy()
    )
    changed.options[0, 9:], changed.rewards[0, 9:] = 3, 77
    seen = ~np.eye(2, dtype=bool)
    before, after = (
        jax.jit(network.describe)(KNOWN, each, seen)[0] for each in (BLOCK.rounds, changed)
    )
    np.testing.assert_allclose(before[:10], after[:10], atol=1e-6)
    assert not np.allclose(before[10], after[10])


def test_the_network_learns_a_rule_from_other_people_and_no_noise():
    rng = np.random.default_rng(0)
    features, people = rng.normal(size=(2000, 6, 2)).astype("f4"), np.arange(2000) % 10
    logits = 2 * np.abs(features[..., 0])
    ruled, settings = (
        (logits + rng.gumbel(size=logits.shape)).argmax(axis=1),
        Network(hidden=8, epochs=15, folds=2),
    )
    best = -special.log_softmax(logits, axis=1)[np.arange(2000), ruled].mean()
    assert network.held_out_losses(features, ruled, people, settings, rng).mean() == pytest.approx(
        best, abs=0.05
    )
    assert (
        network.held_out_losses(features, rng.integers(6, size=2000), people, settings, rng).mean()
        > np.log(6) - 0.005
    )
