"""How near to the last tile Wu et al.'s models predict, and what their bonus adds."""

from humansearch.analysis.measure import to_table
from humansearch.inference.fit import estimators_of
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.wu2018 import locality


def main(job: Job, setups: dict[str, Setup]) -> None:
    trials, fits = job.table("trials"), job.tables("fits")
    nearby = {
        name: locality.nearby_shares(each, trials, fits[name])
        for name, each in estimators_of(setups).items()
    }
    job.write(measures=to_table(locality.measures(nearby, fits, job.tables("crossval"))))
