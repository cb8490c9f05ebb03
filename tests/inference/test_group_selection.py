import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from humansearch.errors import StudyError
from humansearch.inference.selection import select


def decided(*counts):
    """Each person favours one model by 30 nats."""
    return 30.0 * np.repeat(np.eye(len(counts)), counts, axis=0)


def test_exact_values_for_people_who_are_certain():
    assert select(log_evidence=decided(12, 8)).protected[0] == pytest.approx(0.5875, abs=5e-5)
    assert select(log_evidence=decided(138, 92)).exceedance[0] == pytest.approx(0.9988, abs=5e-5)
    assert select(log_evidence=decided(600, 400)).protected[0] == pytest.approx(1, abs=1e-6)


def test_exceedance_matches_draws_from_the_dirichlet():
    draws = np.random.default_rng(0).dirichlet([11, 9, 7, 1], 100_000)
    shares = np.bincount(draws.argmax(axis=1), minlength=4) / len(draws)
    error = 4 * np.sqrt(0.25 / len(draws))
    np.testing.assert_allclose(
        select(log_evidence=decided(10, 8, 6, 0)).exceedance, shares, atol=error
    )


@given(
    arrays(float, (7, 3), elements=st.floats(-20, 0)),
    arrays(float, (7, 1), elements=st.floats(-1e4, 0)),
)
def test_only_differences_within_a_person_matter(evidence, offsets):
    found, moved = (
        select(log_evidence=evidence),
        select(log_evidence=evidence[::-1, ::-1] + offsets),
    )
    np.testing.assert_allclose(found.protected, moved.protected[::-1], atol=1e-5)
    assert found.protected.sum() == pytest.approx(1, abs=1e-5)


def test_the_sign_must_be_named_and_a_nan_is_refused():
    with pytest.raises(TypeError):
        select(decided(2, 1))
    with pytest.raises(StudyError, match="row 2"):
        select(log_evidence=np.array([[-1, -2], [np.nan, -1]]))
