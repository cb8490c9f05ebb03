"""Rule `crossval`."""

from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    estimator = build_estimator(job.settings, label=job.outputs["folds"])
    grids = job.optional("grids")
    job.write(folds=estimator.cross_validate(job.table("trials"), job.settings["within"], grids))


if __name__ == "__main__":
    run(main)
