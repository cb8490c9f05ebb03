"""The acquisition functions that thesis 3.3.4 illustrates, on a line."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float, Int
from scipy import stats

Places = Float[np.ndarray, "places"]
Covariance = Float[np.ndarray, "places places"]


class Process(NamedTuple):
    """A GP's joint distribution, which Thompson sampling needs."""

    mean: Places
    covariance: Covariance

    @property
    def sd(self) -> Places:
        return np.sqrt(np.diag(self.covariance))

    def given(
        self, seen: Int[np.ndarray, "seen"], values: Float[np.ndarray, "seen"], noise: float
    ) -> "Process":
        cross = self.covariance[seen]
        gains = np.linalg.solve(cross[:, seen] + noise * np.eye(len(seen)), cross)
        mean = self.mean + (values - self.mean[seen]) @ gains
        return Process(mean, self.covariance - cross.T @ gains)

    def draw(self, rng: np.random.Generator) -> Places:
        """One function. Choosing its maximum is Thompson sampling."""
        steadied = self.covariance + 1e-9 * np.eye(len(self.mean))
        return rng.multivariate_normal(self.mean, steadied, method="cholesky")

    def upper_confidence_bound(self, beta: float) -> Places:
        return self.mean + beta * self.sd

    def expected_improvement(self, best: float) -> Places:
        lead = (self.mean - best) / self.sd
        return self.sd * (lead * stats.norm.cdf(lead) + stats.norm.pdf(lead))
