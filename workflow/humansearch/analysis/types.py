"""How many strategy types there are, by criteria on the whole sample (thesis 4.3)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from jaxtyping import Float
from sklearn.metrics import silhouette_score
from sklearn.mixture import GaussianMixture

from humansearch.analysis.clusters import fit_mixture
from humansearch.seeds import generator


@dataclass(frozen=True)
class TypeSearch:
    """Mixtures of 1 to `largest_k` clusters. `ridge` is added to each of their variances."""

    seed: int
    largest_k: int
    starts: int
    ridge: float

    def fit(self, values: Float[np.ndarray, "people features"], k: int) -> GaussianMixture:
        state = int(generator(self.seed, "cluster criteria").integers(2**31))
        return fit_mixture(values, k, self.ridge, self.starts, state)

    def criteria(self, features: pd.DataFrame, silhouette: bool) -> pd.DataFrame:
        """A row for each K, with its `bic` and, if wanted, its `silhouette`."""
        values = features.to_numpy()
        rows = []
        for k in range(1, min(self.largest_k, len(values)) + 1):
            mixture = self.fit(values, k)
            rows.append({"k": k, "bic": mixture.bic(values), "silhouette": np.nan})
            if silhouette and 1 < len(set(labels := mixture.predict(values))) < len(values):
                rows[-1]["silhouette"] = silhouette_score(values, labels)
        return pd.DataFrame(rows).assign(covariance_floor=self.ridge)
