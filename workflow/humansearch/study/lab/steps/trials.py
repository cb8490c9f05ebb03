"""A user's file as a checked trial table, with who and what was left out."""

import pandas as pd

from humansearch.data import own, trials
from humansearch.errors import StudyError
from humansearch.settings.data import Sample
from humansearch.study.job import Job
from humansearch.study.lab.exclusions import by_thesis_rules


def main(job: Job, sample: Sample, digest: str, fewest_tiles: int) -> None:
    """The `digest` only reruns the rule."""
    intake = own.read(sample)
    table, unselected = trials.select(intake.trials, sample.select, sample.people_per_condition)
    excluded = [intake.exclusions, unselected]
    if sample.own_file.exclude:
        excluded.append(by_thesis_rules(table, sample.grid.reward_centre, fewest_tiles))
        table = table[~table["participant"].isin(excluded[-1]["participant"])]
        if table.empty:
            raise StudyError(
                f"{job.inputs['raw']}: --exclude leaves nobody. Check --reward-centre."
            )
    for warning in intake.warnings:
        print(f"Warning: {warning}")
    job.write(
        trials=table,
        exclusions=trials.in_standard_order(pd.concat(excluded)),
        missed=intake.missed,
        warnings=pd.DataFrame({"text": intake.warnings}),
    )
