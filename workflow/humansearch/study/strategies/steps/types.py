"""Clusters of strategies: how many, who is in which, and how stable they are."""

import pandas as pd

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.analysis.search import of_people
from humansearch.analysis.types import Mixtures, embedding
from humansearch.runner.job import Job
from humansearch.settings.clusters import Types


def main(job: Job, types: Types, seed: int) -> None:
    features = features_of(of_people(job.table("fits"), job.table("people")))
    floor, compared = types.covariance_floor, types.compare_k
    tables = Clustering.of(types, seed).summarise(features, floor, types.other_floors, compared)
    mixtures, floors = (
        Mixtures(seed, types.largest_k, types.bic_starts),
        sorted({floor, *types.other_floors}),
    )
    criteria = pd.concat(mixtures.criteria(features, each, silhouette=True) for each in floors)
    clusters = tables["members"].query("compared")["cluster"]
    stability = mixtures.stability(features, clusters, compared, floor, types.resamples)
    job.write(
        ranks=tables["ranks"],
        centres=tables["centres"],
        members=tables["members"].merge(embedding(features, seed)),
        criteria=criteria.assign(main=criteria["covariance_floor"] == floor),
        stability=tables["centres"].query("compared")[["cluster", "people"]].merge(stability),
    )
