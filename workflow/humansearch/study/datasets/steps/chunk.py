"""Rule `chunk`."""

from pathlib import Path

import numpy as np

from humansearch.data.tables import read_as_text
from humansearch.errors import StudyError
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    trials, chunks = read_as_text(Path(job.inputs["trials"])), job.settings["chunks"]
    people = trials["participant"].unique()
    if chunks > len(people):
        raise StudyError(f"{job.inputs['trials']} has {len(people)} people. Set fewer chunks.")
    own = np.array_split(people, chunks)[job.settings["chunk"] - 1]
    job.write(trials=trials[trials["participant"].isin(own)])


if __name__ == "__main__":
    run(main)
