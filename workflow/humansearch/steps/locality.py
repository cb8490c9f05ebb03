"""Rule `locality`."""

from humansearch.analysis import locality
from humansearch.analysis.measure import to_table
from humansearch.inference.catalogue import build_estimator
from humansearch.steps.job import Job, run


def main(job: Job) -> None:
    trials, fits = job.table("trials"), job.tables("fits")
    nearby = {
        model: locality.nearby_shares(build_estimator(settings), trials, fits[model])
        for model, settings in job.settings.items()
    }
    job.write(measures=to_table(locality.measures(nearby, fits, job.tables("crossval"))))


if __name__ == "__main__":
    run(main)
