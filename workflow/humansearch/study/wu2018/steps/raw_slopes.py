"""Chapter 5's reward weight and held-out winners, with the L1 penalty on the raw slopes."""

from humansearch.analysis.measure import Measure, to_table
from humansearch.inference.fit import estimators_of
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.wu2018 import raw_slopes


def main(job: Job, setups: dict[str, Setup]) -> None:
    estimators, trials, rival = estimators_of(setups), job.table("trials"), job.table("rival")
    found: dict[str, Measure] = {}
    for lead in job.document("published")["raw_slopes"]:
        found |= raw_slopes.measures(lead, estimators, trials, rival)
    job.write(measures=to_table(found))
