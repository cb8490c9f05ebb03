"""Rule `locality`."""

from humansearch.analysis.measure import to_table
from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run
from humansearch.study.wu2018 import locality


def main(job: Job) -> None:
    trials, fits = job.table("trials"), job.tables("fits")
    nearby = {
        model: locality.nearby_shares(build_estimator(settings), trials, fits[model])
        for model, settings in job.settings.items()
    }
    job.write(measures=to_table(locality.measures(nearby, fits, job.tables("crossval"))))


if __name__ == "__main__":
    run(main)
