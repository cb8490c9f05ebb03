"""Two models' choice probabilities, for a person whom each predicts better."""

from humansearch.inference.fit import estimators_of
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.wu2018.predictions import example_predictions


def main(job: Job, setups: dict[str, Setup]) -> None:
    tables = job.table("trials"), job.tables("fits"), job.tables("crossval")
    job.write(predictions=example_predictions(estimators_of(setups), *tables))
