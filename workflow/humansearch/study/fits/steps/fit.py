"""Rule `fit`."""

from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    estimator = build_estimator(job.settings, label=job.outputs["fits"])
    grids = job.optional("grids")
    job.write(fits=estimator.fit_people(job.table("trials"), grids))


if __name__ == "__main__":
    run(main)
