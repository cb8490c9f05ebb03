"""A public dataset's validated trial table, and who was left out of it."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from humansearch.io import trials
from humansearch.runner.job import Job
from humansearch.settings.section import Value
from humansearch.settings.tasks import AnyTask, LengthScales
from humansearch.study.datasets.sources import Source
from humansearch.study.datasets.validation import validate


@dataclass(frozen=True)
class PublicSample:
    """What this step reads of a Sample. To import that would refit the study whenever the options
    of a lab's file are edited."""

    task: AnyTask
    true_length_scales: LengthScales
    select: dict[str, Value]
    people_per_condition: int | None


def main(job: Job, sample: PublicSample, source: Source) -> None:
    raw = job.inputs["raw"]
    everything, unusable = source.read_fetched(Path(raw))
    table, unselected = trials.select(everything, sample.select, sample.people_per_condition)
    validate(table, sample.task, sample.true_length_scales, raw)
    job.write(trials=table, exclusions=trials.in_standard_order(pd.concat([unusable, unselected])))
