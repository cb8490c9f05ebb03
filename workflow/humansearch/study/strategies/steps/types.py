"""Clusters of strategies: how many, who is in which, and how stable they are."""

from dataclasses import replace

import pandas as pd

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.analysis.types import TypeSearch
from humansearch.runner.job import Job
from humansearch.settings.clusters import Types
from humansearch.study.strategies import firmness
from humansearch.study.strategies.included import of_people


def main(job: Job, types: Types, seed: int) -> None:
    features = features_of(of_people(job.table("fits"), job.table("people")))
    ridge = types.covariance_floor
    # No verdict or figure rests on the cross-validation at other ridges, which is the dearest part.
    tables = Clustering(types, seed).summarise(features)
    search = TypeSearch(seed, types.largest_k, types.bic_starts, ridge)
    criteria = pd.concat(
        replace(search, ridge=each).criteria(features, silhouette=True)
        for each in sorted({ridge, *types.other_floors})
    )
    clusters = tables["members"].query("compared")["cluster"]
    stability = firmness.stability(search, features, clusters, types.compare_k, types.resamples)
    job.write(
        ranks=tables["ranks"],
        centres=tables["centres"],
        members=tables["members"].merge(firmness.embedding(features, seed)),
        criteria=criteria.assign(main=criteria["covariance_floor"] == ridge),
        stability=tables["centres"].query("compared")[["cluster", "people"]].merge(stability),
    )
