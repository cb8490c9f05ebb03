"""A public dataset's validated trial table, and who was left out of it."""

from pathlib import Path

import pandas as pd

from humansearch.data import bandit_trials, trials, validation
from humansearch.data.sources import Source
from humansearch.settings.data import Contents, Sample
from humansearch.study.job import Job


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
