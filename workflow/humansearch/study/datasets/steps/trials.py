"""A public dataset's validated trial table, and who was left out of it."""

from pathlib import Path

import pandas as pd

from humansearch.io import trials
from humansearch.runner.job import Job
from humansearch.settings.data import Sample
from humansearch.study.datasets import bandit_trials, validation
from humansearch.study.datasets.settings import Contents
from humansearch.study.datasets.sources import Source


def main(job: Job, sample: Sample, source: Contents) -> None:
    raw = job.inputs["raw"]
    everything, unusable = Source(**dict(source)).read_fetched(Path(raw))
    table, unselected = trials.select(everything, sample.select, sample.people_per_condition)
    if sample.is_bandit:
        bandit_trials.validate(table, raw)
    else:
        validation.validate(
            table, sample.grid.width, sample.grid.height, sample.true_length_scales, raw
        )
    job.write(trials=table, exclusions=trials.in_standard_order(pd.concat([unusable, unselected])))
