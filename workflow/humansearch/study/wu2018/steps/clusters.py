"""Rule `clusters`."""

from humansearch.analysis.clusters import Clustering, features_of
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    settings = job.settings
    tables = Clustering.of(settings).summarise(
        features_of(job.table("fits")),
        settings["covariance_floor"],
        settings["other_floors"],
        settings["compare_k"],
    )
    job.write(**tables)


if __name__ == "__main__":
    run(main)
