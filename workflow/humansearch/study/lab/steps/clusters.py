"""Rule `lab_clusters`."""

import pandas as pd

from humansearch.analysis.clusters import Clustering, chosen_k, features_of
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    settings, features = job.settings, features_of(job.table("fits"))
    if len(features) < settings["fewest"]:
        job.write(
            members=pd.DataFrame(columns=["participant"]), centres=pd.DataFrame(columns=["k"])
        )
        return
    clustering, floor = Clustering.of(settings), settings["covariance_floor"]
    found = chosen_k(clustering.rank_ks(features, floor))
    members, centres = clustering.assign(features, int(found.value), floor)
    job.write(members=members, centres=centres.assign(text=found.text))


if __name__ == "__main__":
    run(main)
