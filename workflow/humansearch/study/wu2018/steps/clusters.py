"""Gaussian mixtures over the fitted weights, with K by repeated cross-validation."""

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.errors import StudyError
from humansearch.runner.job import Job
from humansearch.settings.clusters import Clusters


def main(job: Job, clusters: Clusters, seed: int) -> None:
    fits = job.table("fits")
    features = features_of(fits)
    if len(features) < min(len(fits), max(clusters.folds, clusters.largest_k + 1)):
        raise StudyError(
            f"In {job.inputs['fits']}, {len(fits) - len(features)} of {len(fits)} people have no "
            "weight above zero, which leaves too few to cluster. A strong penalty does that, so "
            "try a lower `general.l1`."
        )
    job.write(**Clustering(clusters, seed).summarise(features, clusters.other_floors))
