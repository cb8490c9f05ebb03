"""Rule `cohort`."""

import pandas as pd

from humansearch.analysis.cohort import simulate_cohort
from humansearch.models.catalogue import build_general
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    model = build_general(job.settings["model"], job.settings["seed"])
    job.write(**simulate_cohort(model, job.settings))
    job.write(exclusions=pd.DataFrame(columns=["participant", "reason"]))


if __name__ == "__main__":
    run(main)
