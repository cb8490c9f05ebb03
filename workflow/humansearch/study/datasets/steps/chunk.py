"""The trials of one chunk of a dataset's people."""

from pathlib import Path

import numpy as np

from humansearch.errors import StudyError
from humansearch.io.tables import read_as_text
from humansearch.runner.job import Job


def main(job: Job, chunk: int, chunks: int) -> None:
    trials = read_as_text(Path(job.inputs["trials"]))
    people = trials["participant"].unique()
    if chunks > len(people):
        raise StudyError(f"{job.inputs['trials']} has {len(people)} people. Set fewer chunks.")
    job.write(trials=trials[trials["participant"].isin(np.array_split(people, chunks)[chunk - 1])])
