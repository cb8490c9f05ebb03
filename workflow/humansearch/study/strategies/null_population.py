"""People without types, for the null test."""

import numpy as np
import pandas as pd

from humansearch.models.general.weights import with_weights


def continuous_population(fits: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """The same people with new weights: √θ is one Gaussian, with the sample's mean and covariance.

    Squaring keeps θ positive and leaves no exact zero, unless everybody's θ was zero.
    """
    theta = fits.filter(regex="^theta_")
    roots = np.sqrt(theta.abs())
    drawn = rng.multivariate_normal(roots.mean(), roots.cov(), len(fits), method="eigh")
    return with_weights(fits.assign(**dict(zip(theta, drawn.T**2, strict=True))))
