"""Rule `bandit_measures`."""

from humansearch.analysis.measure import to_table
from humansearch.study.bandits import prediction
from humansearch.study.bandits.trial_kinds import classified
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    table = classified(job.table("predictions"))
    job.write(
        measures=to_table(prediction.measures(table)),
        rates=prediction.rates(table),
        maps=prediction.maps(table),
        by_belief=prediction.by_belief(table),
    )


if __name__ == "__main__":
    run(main)
