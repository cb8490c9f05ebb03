"""Rule `predictions`."""

from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run
from humansearch.study.wu2018.predictions import example_predictions


def main(job: Job) -> None:
    estimators = {model: build_estimator(settings) for model, settings in job.settings.items()}
    predictions = example_predictions(
        estimators, job.table("trials"), job.tables("fits"), job.tables("crossval")
    )
    job.write(predictions=predictions)


if __name__ == "__main__":
    run(main)
