"""A user's files as a checked trial table, with who and what was left out."""

import pandas as pd

from humansearch.data import accounts
from humansearch.data.own import Intake
from humansearch.settings.data import Sample
from humansearch.study.job import Job
from humansearch.study.lab.intake import taken


def main(job: Job, sample: Sample, digest: str, fewest_tiles: int) -> None:
    """The `digest` only reruns the rule."""
    intake = taken(sample, fewest_tiles)
    print(accounts.in_words(intake.rows))
    for warning in intake.notices():
        print(f"Warning: {warning}")
    write(job, intake)


def write(job: Job, intake: Intake) -> None:
    job.write(
        trials=intake.trials,
        exclusions=intake.exclusions,
        missed=intake.missed,
        rows=intake.rows,
        warnings=pd.DataFrame({"text": intake.warnings}),
    )
