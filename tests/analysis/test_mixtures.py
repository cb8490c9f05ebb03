import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.mixture import GaussianMixture

from humansearch.analysis.mixtures import Start, fit_mixtures


@given(st.integers(0, 10**6), st.integers(1, 6), st.sampled_from([1e-6, 1e-3]))
def test_each_of_a_batch_is_scikit_learns_fit(seed, k, floor):
    # As fitted weights are: summing to 1, with exact zeros.
    rng, samples = np.random.default_rng(seed), []
    for size in (40, 33, 61):
        weights = rng.dirichlet(np.ones(5), size) * (rng.random((size, 5)) < [1, 0.4, 0.7, 1, 0.9])
        samples.append(weights / weights.sum(axis=1, keepdims=True))
    found = fit_mixtures([Start.of(values, k, 3, seed) for values in samples], floor)
    for values, ours in zip(samples, found, strict=True):
        theirs = GaussianMixture(k, reg_covar=floor, n_init=3, random_state=seed).fit(values)
        assert ours.bic(values) == pytest.approx(theirs.bic(values), abs=1e-5)
        np.testing.assert_allclose(
            ours.log_densities(samples[0]), theirs.score_samples(samples[0]), rtol=1e-5, atol=1e-6
        )
        # Starts that reach one optimum may number its clusters differently.
        np.testing.assert_allclose(
            np.sort(ours.probabilities(values)), np.sort(theirs.predict_proba(values)), atol=1e-6
        )
