"""Gaussian mixtures over the fitted weights, with K by repeated cross-validation."""

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.runner.job import Job
from humansearch.settings.clusters import Clusters


def main(job: Job, clusters: Clusters, seed: int) -> None:
    features = features_of(job.table("fits"))
    job.write(**Clustering(clusters, seed).summarise(features, clusters.other_floors))
