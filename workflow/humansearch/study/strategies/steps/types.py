"""Rule `types`."""

import pandas as pd

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.analysis.search import of_people
from humansearch.study.job import Job, run
from humansearch.study.strategies.types import Mixtures, embedding


def main(job: Job) -> None:
    settings = job.settings
    features = features_of(of_people(job.table("fits"), job.table("people")))
    floor, compared = settings["covariance_floor"], settings["compare_k"]
    tables = Clustering.of(settings).summarise(features, floor, settings["other_floors"], compared)

    mixtures = Mixtures(settings["seed"], settings["largest_k"], settings["bic_starts"])
    floors = sorted({floor, *settings["other_floors"]})
    criteria = pd.concat(mixtures.criteria(features, each, silhouette=True) for each in floors)
    clusters = tables["members"].query("compared")["cluster"]
    stability = mixtures.stability(features, clusters, compared, floor, settings["resamples"])
    job.write(
        ranks=tables["ranks"],
        centres=tables["centres"],
        members=tables["members"].merge(embedding(features, settings["seed"])),
        criteria=criteria.assign(main=criteria["covariance_floor"] == floor),
        stability=tables["centres"].query("compared")[["cluster", "people"]].merge(stability),
    )


if __name__ == "__main__":
    run(main)
