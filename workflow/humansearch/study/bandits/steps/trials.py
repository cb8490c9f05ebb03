"""Rule `bandit_trials`."""

from pathlib import Path

import pandas as pd

from humansearch.data import bandit_trials, trials
from humansearch.data.sources import Source
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    settings, raw = job.settings, Path(job.inputs["raw"])
    everything, unusable = Source(**settings["source"]).read_fetched(raw)
    table, unselected = trials.select(
        everything, settings["select"], settings["people_per_condition"]
    )
    bandit_trials.validate(table, str(raw))
    job.write(trials=table, exclusions=trials.in_standard_order(pd.concat([unusable, unselected])))


if __name__ == "__main__":
    run(main)
