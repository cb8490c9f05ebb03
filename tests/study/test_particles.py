import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF

from humansearch.models.gp import posteriors as gp
from humansearch.models.gp.kernels import Kernel
from humansearch.models.history import History
from humansearch.study.adaptation.particles import filter, memory
from humansearch.study.adaptation.particles.filter import HIGHEST, LOWEST, Cloud, Luck, Scheme
from humansearch.study.adaptation.particles.priors import first_cloud
from humansearch.study.adaptation.particles.thompson import Levels, Normals
from humansearch.tasks.grid.task import GridTask

TASK = GridTask(4, 3, 0, 1, ("brightness",))
NOISE = 0.01
BRIGHTNESS = np.array([0, 0.2, 1, 0.6, 0.2, 0.9, 0, 1, 0.4, 0.6, 0.1, 0.8])
INPUTS = np.column_stack([TASK.coordinates() / TASK.longest_step, BRIGHTNESS])
TILES = np.array([2, 6, 5, 9, 2, 0])  # with a return
REWARDS = np.array([0.6, -0.3, 0.5, 0.1, 0.62, -0.2])
PRIOR = {"weights": ["uniform", 0, 1], "length_scales": ["uniform", 0.1, 1]}
step = jax.jit(filter.step)


def history_at(now):
    arrays = map(jnp.asarray, (TILES, REWARDS, REWARDS < -9, now, BRIGHTNESS[None]))
    return History(TASK, *arrays)


def scheme_of(threshold=0.0, jitter=0.0, forgetting=1.0, recount=0.0):
    return Scheme(threshold, jitter, forgetting, recount, NOISE)


def filtered(cloud, scheme, rng, steps=6):
    state, count, resampled = filter.init(cloud, scheme, len(TILES)), len(cloud.log_weights), 0
    for now in range(steps):
        luck = Luck(0.0, None, rng.random(), rng.random((2, 2, count)))
        state, again = step(state, scheme, history_at(now), luck)
        resampled += int(again)
    return state, resampled


def sklearn_gp(weights, scales, seen=6):
    unused = 1e9
    kernel = weights[0] * RBF([scales[0], scales[0], unused])
    kernel += weights[1] * RBF([unused, unused, scales[1]])
    fitted = GaussianProcessRegressor(kernel, alpha=NOISE, optimizer=None)
    return fitted.fit(INPUTS[TILES[:seen]], REWARDS[:seen])


def test_weights_are_scikit_learns_marginal_likelihoods():
    rng = np.random.default_rng(0)
    cloud = first_cloud(PRIOR, 2, 7, rng)
    each = zip(*(part.T for part in cloud.kernels), strict=True)
    exact = [sklearn_gp(*kernel).log_marginal_likelihood() for kernel in each]
    found = filtered(cloud, scheme_of(), rng)[0].cloud.log_weights
    np.testing.assert_allclose(found, special.log_softmax(exact), atol=1e-8)


def test_the_likelihoods_gp_reads_the_same_features():
    weights, scales = jnp.array([0.3, 0.5]), jnp.array([0.4, 0.7])
    belief = gp.prefix_posteriors(history_at(0)._replace(now=None), Kernel(weights, scales), NOISE)
    mean, sd = sklearn_gp(np.array(weights), np.array(scales), 5).predict(INPUTS, return_std=True)
    np.testing.assert_allclose(belief.mean[5], mean, atol=1e-9)
    np.testing.assert_allclose(belief.variance[5], sd**2 + NOISE, atol=1e-9)


def posterior_means_by_quadrature(nodes=14):
    """Gauss-Legendre over both weights and both length-scales."""
    places, sizes = np.polynomial.legendre.leggauss(nodes)
    index = np.indices([nodes] * 4).reshape(4, -1)
    points = (places[index] + 1) / 2
    points[2:] = 0.1 + 0.9 * points[2:]
    apart = np.square(INPUTS[TILES, None] - INPUTS[TILES])
    terms = np.array([apart[..., :2].sum(-1), apart[..., 2]])[:, None]
    weights, scales = points.reshape(2, 2, -1, 1, 1)
    covariance = (weights * np.exp(-0.5 * terms / scales**2)).sum(0) + NOISE * np.eye(len(TILES))
    misfit = np.linalg.solve(covariance, REWARDS) @ REWARDS + np.linalg.slogdet(covariance)[1]
    return points @ special.softmax(np.log(sizes)[index].sum(0) - misfit / 2)


@pytest.mark.parametrize("threshold", [0.0, 0.95])
def test_many_particles_agree_with_quadrature(threshold):
    rng, means = np.random.default_rng(1), []
    for _ in range(12):
        state, resampled = filtered(first_cloud(PRIOR, 2, 3000, rng), scheme_of(threshold), rng)
        assert bool(resampled) == bool(threshold)
        means.append(np.concatenate(state.cloud.kernels) @ np.exp(state.cloud.log_weights))
    exact, margin = posterior_means_by_quadrature(), 4.5 * stats.sem(means)
    assert (np.abs(np.mean(means, axis=0) - exact) < margin).all()
    assert (np.abs([0.5, 0.5, 0.55, 0.55] - exact) > margin).all()  # the prior would fail


@given(st.lists(st.floats(-30, 0), min_size=6, max_size=6))
def test_resampling_is_unbiased_and_never_a_whole_particle_off(log_odds):
    log_weights, draws = jnp.asarray(special.log_softmax(log_odds)), 1000
    offsets = (np.arange(draws) + 0.5) / draws
    parents = jax.vmap(filter.systematic, (None, 0))(log_weights, offsets)
    children = (np.asarray(parents)[..., None] == np.arange(6)).sum(axis=1)
    expected = 6 * np.exp(log_weights)
    np.testing.assert_allclose(children.mean(axis=0), expected, atol=1 / draws)
    assert (np.abs(children - expected) < 1).all()


def test_thompson_choices_match_the_probability_of_being_best():
    rng, draws = np.random.default_rng(2), 40_000
    kernels = Kernel(np.array([[0.4, 0.02], [0.02, 0.3]]), np.array([[0.5, 1.0], [0.3, 0.2]]))
    state = filtered(Cloud(kernels, np.log([0.5, 0.5])), scheme_of(), rng, steps=2)[0]
    levels = jax.tree.map(jnp.asarray, Levels.of(BRIGHTNESS[None], 10))
    normals = Normals(*(rng.standard_normal((draws, *s)) for s in [(4, 3), (1, 10), (6,)]))
    sample = jax.vmap(
        lambda luck: filter.sampled_rewards(state, scheme_of(), history_at(1), levels, luck)
    )
    ours = np.argmax(sample(Luck(rng.random(draws), normals, None, None)), axis=1)

    shares, best = np.exp(state.cloud.log_weights), []
    assert shares.min() > 0.1
    for share, *kernel in zip(shares, *(part.T for part in kernels), strict=True):
        mean, covariance = sklearn_gp(*kernel, seen=2).predict(INPUTS, return_cov=True)
        best += list(rng.multivariate_normal(mean, covariance, int(share * draws)).argmax(axis=1))
    counts = np.array([np.bincount(each, minlength=12) for each in (ours, best)])
    assert stats.chi2_contingency(counts[:, counts.sum(axis=0) > 10]).pvalue > 1e-3


@given(st.floats(0, 1e3), st.lists(st.floats(0, 1), min_size=4, max_size=4))
def test_jitter_keeps_parameters_valid(scale, uniforms):
    kernels = Kernel(jnp.array([[0.0], [1.0]]), jnp.array([[1e-4], [5.0]]))
    moved = filter.jittered(kernels, scale, Luck(0, None, 0, np.reshape(uniforms, (2, 2, 1))))
    for values, low, high in zip(moved, LOWEST, HIGHEST, strict=True):
        assert ((low <= values) & (values <= high)).all()


def test_a_reward_that_no_particle_expects_leaves_finite_weights():
    cloud = first_cloud(PRIOR, 2, 5, np.random.default_rng(3))
    history = history_at(0)._replace(rewards=jnp.full(6, 1e3))
    luck = Luck(0.0, None, 0.5, np.full((2, 2, 5), 0.5))
    state = step(filter.init(cloud, scheme_of(), 6), scheme_of(), history, luck)[0]
    assert np.isfinite(state.cloud.log_weights).all()
    assert np.exp(state.cloud.log_weights).sum() == pytest.approx(1)


@pytest.mark.parametrize(("forgetting", "first"), [(0.0, 0.9), (0.25, 0.8), (1.0, 0.5)])
def test_a_new_grid_spreads_a_share_of_the_weights(forgetting, first):
    state = filter.init(Cloud(None, np.log([0.9, 0.1])), scheme_of(forgetting=forgetting), 3)
    np.testing.assert_allclose(np.exp(state.cloud.log_weights), [first, 1 - first])


def test_memory_brings_back_what_had_weight_and_keeps_the_count():
    marks = np.tile(np.arange(40.0), (2, 1))
    past = Cloud(Kernel(marks, marks), np.where(marks[0] == 7, 0, -np.inf))
    last = Cloud(Kernel(marks + 100, marks + 100), np.full(40, -np.log(40)))
    recalled = memory.recalled([past, last], 0.5, np.random.default_rng(4))
    found = recalled.kernels.weights[0]
    assert set(found[found < 100]) == {7}
    assert len(found) == 40
    assert (found < 100).sum() <= 20
