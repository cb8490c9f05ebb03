"""How many strategy types there are, and how firm they are (thesis 4.2 and 4.3)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from jaxtyping import Float
from sklearn.manifold import TSNE
from sklearn.metrics import silhouette_score

from humansearch.analysis.mixtures import Mixture, Start, fit_mixtures
from humansearch.seeds import generator

PERPLEXITY = 30


@dataclass(frozen=True)
class Mixtures:
    seed: int
    largest_k: int
    starts: int

    def criteria(self, features: pd.DataFrame, floor: float, silhouette: bool) -> pd.DataFrame:
        """BIC, and the silhouette if wanted, of each K on the whole sample."""
        values, rows = features.to_numpy(), []
        for k in range(1, min(self.largest_k, len(values)) + 1):
            (mixture,) = self._fit([values], k, floor)
            rows.append({"k": k, "bic": mixture.bic(values), "silhouette": np.nan})
            if silhouette and 1 < len(
                set(labels := mixture.probabilities(values).argmax(axis=1))
            ) < len(values):
                rows[-1]["silhouette"] = silhouette_score(values, labels)
        return pd.DataFrame(rows).assign(covariance_floor=floor)

    def stability(
        self, features: pd.DataFrame, clusters: pd.Series, k: int, floor: float, resamples: int
    ) -> pd.DataFrame:
        """Hennig's (2007) index: each cluster's best Jaccard overlap with a cluster of a
        bootstrap sample, among the people drawn."""
        values, names = features.to_numpy(), clusters.to_numpy()
        rng, overlaps = generator(self.seed, "cluster stability"), []
        samples = [rng.integers(len(values), size=len(values)) for _ in range(resamples)]
        for drawn, mixture in zip(
            samples, self._fit([values[each] for each in samples], k, floor), strict=True
        ):
            present = np.unique(drawn)
            again = mixture.probabilities(values[present]).argmax(axis=1)
            shared = pd.crosstab(names[present], again)
            either = np.add.outer(shared.sum(axis=1).to_numpy(), shared.sum().to_numpy()) - shared
            overlaps.append((shared / either).max(axis="columns"))
        table = pd.DataFrame(overlaps).agg(["mean", "sem"]).T
        table.columns = ["stability", "monte_carlo_error"]
        return table.rename_axis("cluster").reset_index()

    def _fit(
        self, samples: list[Float[np.ndarray, "people features"]], k: int, floor: float
    ) -> list[Mixture]:
        state = int(generator(self.seed, "cluster criteria").integers(2**31))
        return fit_mixtures([Start.of(values, k, self.starts, state) for values in samples], floor)


def embedding(features: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each person's place on a t-SNE map."""
    perplexity = min(PERPLEXITY, (len(features) - 1) / 3)
    state = int(generator(seed, "t-SNE").integers(2**31))
    places = TSNE(perplexity=perplexity, random_state=state).fit_transform(features.to_numpy())
    return pd.DataFrame(places, features.index, ["tsne_x", "tsne_y"]).reset_index()
