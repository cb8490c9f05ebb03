from dataclasses import replace

import jax
import numpy as np
import pytest
from scipy import stats
from sklearn.gaussian_process import kernels

from benchmarks import plain, plain_agents
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import PRIOR_REACH, Integration
from humansearch.study.strategies import illustrations
from synthetic import TASK, rounds_of, trial_table

PRIOR = Integration()
# The fourth entry returns to the second's tile.
CLICKS = np.array([[1, 4, 2, 4, 3, 0], [1, 3, 2, 3, 2, 0], [30, 90, 55, 90, 70, 0]])
ROUND = CLICKS[0] * TASK.height + CLICKS[1], (CLICKS[2] - 50) / 100


@jax.jit
def _scores(model, rounds):
    return model.scores(TASK, {"length_scale": np.nan}, rounds)[:, 0, 1:6]


def beliefs(integration):
    """The mean and variance after each of the first five entries."""
    model = GeneralModel(("reward", "uncertainty"), uncertainty="variance", integration=integration)
    return np.asarray(_scores(model, rounds_of(trial_table(CLICKS))))


def test_quadrature_matches_a_brute_force_sum_over_both_hyperparameters():
    tiles, rewards = (values[[0, 1, 2, 4]] for values in ROUND)
    squared, variances = TASK.euclidean_distances() ** 2, np.geomspace(1e-3, 100, 150)
    log_prior = stats.invgamma(PRIOR.variance_shape, scale=PRIOR.variance_scale).logpdf(variances)
    terms = []
    for place in np.linspace(-PRIOR_REACH, PRIOR_REACH, 129)[1::2]:
        scale = 2 * np.exp(0.75 * place)
        covariance = np.exp(-squared[np.ix_(tiles, tiles)] / (2 * scale**2)) + 1e-4 * np.eye(4)
        seen = np.append(tiles, 0), np.append(rewards, 0)
        mean, spread = plain.sklearn_posteriors(TASK.coordinates(), seen, scale, 1e-4)[:, -1]
        likelihood = stats.multivariate_normal(cov=covariance).logpdf(
            rewards / np.sqrt(variances)[:, None]
        )
        # The last term holds the likelihood's Jacobian, and the grid's even spacing in log σ².
        weights = np.exp(likelihood + log_prior - place**2 / 2 + (1 - 4 / 2) * np.log(variances))
        total = weights.sum()
        terms.append(
            (total + 0 * mean, total * mean, weights @ variances * spread + total * mean**2)
        )
    total, first, second = np.sum(terms, axis=0)
    expected = first / total, second / total - (first / total) ** 2
    np.testing.assert_allclose(beliefs(PRIOR)[:, -1], expected, atol=1e-5)


def test_a_return_to_a_known_tile_changes_no_belief():
    found = beliefs(PRIOR)
    np.testing.assert_allclose(found[:, 3], found[:, 2], atol=1e-12)
    assert not np.allclose(found[:, 4], found[:, 3], atol=1e-3)


@pytest.mark.parametrize("sampler", ["ours", "plain"])
def test_slice_sampling_agrees_with_quadrature(sampler):
    def chain(seed):
        prior = replace(PRIOR, method="slice", points=100)
        if sampler == "plain":
            rng = np.random.default_rng(seed)
            return plain_agents.slice_posteriors(TASK.coordinates(), ROUND, prior, 1e-4, rng)
        # Keys are folded with the tiles, so a mirrored round gives another chain with no new code.
        clicks, flips = CLICKS.copy(), [axis for axis in (0, 1) if seed >> axis & 1]
        for axis in flips:
            clicks[axis] = (TASK.width, TASK.height)[axis] - 1 - clicks[axis]
        prior = replace(prior, seed=seed // 4)
        model = GeneralModel(("reward", "uncertainty"), uncertainty="variance", integration=prior)
        maps = np.reshape(_scores(model, rounds_of(trial_table(clicks))), (2, 5, TASK.width, -1))
        return np.flip(maps, [axis + 2 for axis in flips]).reshape(2, 5, -1)

    chains = np.array([chain(seed) for seed in range(8)])
    error, standard_error = chains.mean(axis=0) - beliefs(PRIOR), stats.sem(chains)
    for moment in (0, 1):
        assert np.linalg.norm(error[moment]) < 3 * np.linalg.norm(standard_error[moment])
        assert np.abs(standard_error[moment]).max() < 0.02  # so the test has teeth


def test_acquisition_functions_match_the_draws_that_define_them():
    rng = np.random.default_rng(0)
    before = illustrations.optimisation_steps(1e-4, rng).query("stage == 'before'")
    tiles = np.append(illustrations.OBSERVED_AT, 0)
    seen = tiles, before["truth"].to_numpy()[tiles]
    mean, variance = plain.sklearn_posteriors(illustrations.PLACES, seen, 1.2, 1e-4)[:, -1]
    np.testing.assert_allclose(before["ucb"], mean + 2 * np.sqrt(variance - 1e-4))

    mean, covariance = np.linspace(-1, 1, 6), kernels.RBF(1.5)(np.arange(6.0)[:, None]) * 0.8**2
    gains = np.maximum([mean + illustrations.draw(covariance, rng) - 0.5 for _ in range(4000)], 0)
    error = np.abs(illustrations.expected_improvement(mean, 0.8, 0.5) - gains.mean(axis=0))
    assert (error < 4 * stats.sem(gains) + 1e-9).all()
