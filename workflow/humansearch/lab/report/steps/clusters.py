"""Strategy clusters, if there are enough people."""

import pandas as pd

from humansearch.analysis.clusters import Clustering, chosen_k, features_of
from humansearch.runner.job import Job
from humansearch.settings.clusters import Clusters


def main(job: Job, clusters: Clusters, fewest: int, seed: int) -> None:
    features = features_of(job.table("fits"))
    if job.within:  # each person counts once
        features = (
            features.groupby("participant", sort=False)
            .mean()
            .assign(condition="all")
            .set_index("condition", append=True)
        )
    if len(features) < fewest:
        return job.write(
            members=pd.DataFrame(columns=["participant"]), centres=pd.DataFrame(columns=["k"])
        )
    clustering = Clustering(clusters, seed)
    ridge = clusters.covariance_floor
    found = chosen_k(clustering.rank_ks(features, ridge))
    members, centres = clustering.assign(features, int(found.value), ridge)
    job.write(members=members, centres=centres.assign(text=found.text))
