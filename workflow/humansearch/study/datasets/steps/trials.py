"""A public dataset's validated trial table, and who was left out of it."""

from pathlib import Path

import pandas as pd

from humansearch.io import trials
from humansearch.runner.job import Job
from humansearch.settings.data import Sample
from humansearch.study.datasets.sources import Source
from humansearch.study.datasets.validation import validate


def main(job: Job, sample: Sample, source: Source) -> None:
    raw = job.inputs["raw"]
    everything, unusable = source.read_fetched(Path(raw))
    table, unselected = trials.select(everything, sample.select, sample.people_per_condition)
    validate(table, sample.task, sample.true_length_scales, raw)
    job.write(trials=table, exclusions=trials.in_standard_order(pd.concat([unusable, unselected])))
