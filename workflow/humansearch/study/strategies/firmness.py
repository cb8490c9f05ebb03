"""How firm the strategy types are (thesis 4.2 and 4.3)."""

import numpy as np
import pandas as pd
from sklearn.manifold import TSNE

from humansearch.analysis.types import TypeSearch
from humansearch.seeds import generator

PERPLEXITY = 30


def stability(
    search: TypeSearch, features: pd.DataFrame, clusters: pd.Series, k: int, resamples: int
) -> pd.DataFrame:
    """Hennig's (2007) index: each cluster's best Jaccard overlap with a cluster of a bootstrap
    sample, among the people drawn."""
    values = features.to_numpy()
    rng = generator(search.seed, "cluster stability")
    overlaps = []
    for _ in range(resamples):
        drawn = rng.integers(len(values), size=len(values))
        present = np.unique(drawn)
        again = search.fit(values[drawn], k).predict(values[present])
        shared = pd.crosstab(clusters.to_numpy()[present], again)
        either = np.add.outer(shared.sum(axis=1).to_numpy(), shared.sum().to_numpy()) - shared
        overlaps.append((shared / either).max(axis="columns"))
    table = pd.DataFrame(overlaps).agg(["mean", "sem"]).T
    table.columns = ["stability", "monte_carlo_error"]
    return table.rename_axis("cluster").reset_index()


def embedding(features: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each person's place on a t-SNE map."""
    perplexity = min(PERPLEXITY, (len(features) - 1) / 3)
    state = int(generator(seed, "t-SNE").integers(2**31))
    places = TSNE(perplexity=perplexity, random_state=state).fit_transform(features.to_numpy())
    return pd.DataFrame(places, features.index, ["tsne_x", "tsne_y"]).reset_index()
