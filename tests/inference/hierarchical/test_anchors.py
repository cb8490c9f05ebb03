import jax
import numpy as np
import pytest
from jax.flatten_util import ravel_pytree

import humansearch.solvers  # noqa: F401 (float64)
from humansearch.inference.hierarchical.anchors import Anchors

DESIGNS = {
    "none": np.zeros((4, 0)),
    "two groups": np.array([[-0.4], [0.6], [-0.4], [0.6]]),
    "covariates": np.random.default_rng(0).normal(size=(9, 3)),
    "collinear": np.array([[-1.0, -2], [0, 0], [1, 2]]),
}


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_the_coordinates_can_be_inverted_and_their_jacobian_is_that_of_autodiff(design):
    rng, anchors = np.random.default_rng(1), Anchors.of(design)
    spreads = rng.uniform(0.2, 3, 2)
    flat, split = ravel_pytree((rng.normal(size=(2, 2)), rng.normal(size=(design.shape[1], 2))))

    def moved(at):
        return ravel_pytree(anchors.centres_and_effects(*split(at), spreads)[:2])[0]

    stretch = anchors.centres_and_effects(*split(flat), spreads)[2].sum()
    assert np.isfinite(stretch)
    assert stretch == pytest.approx(np.linalg.slogdet(jax.jit(jax.jacobian(moved))(flat))[1])


def test_each_coordinate_is_one_group_s_mean_in_spreads():
    design, spreads = DESIGNS["two groups"], np.array([2.0])
    angles, turns = np.array([[-1.0]]), np.array([[3.0]])
    centres, effects, _ = Anchors.of(design).centres_and_effects(angles, turns, spreads)
    means = (centres + design @ effects)[:2, 0]
    np.testing.assert_allclose(np.arcsinh(means / spreads), [2, -1])
