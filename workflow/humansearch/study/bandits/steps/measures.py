"""Prediction rates on each kind of trial, and choices by evidence, confidence and belief."""

from humansearch.analysis.measure import to_table
from humansearch.runner.job import Job
from humansearch.study.bandits import prediction
from humansearch.study.bandits.trial_kinds import classified


def main(job: Job) -> None:
    table = classified(job.table("predictions"), job.within)
    table = table[~table["revealed"]] if "revealed" in table else table
    job.write(
        measures=to_table(prediction.measures(table)),
        rates=prediction.rates(table),
        maps=prediction.maps(table),
        by_belief=prediction.by_belief(table),
    )
