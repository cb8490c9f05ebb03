"""Rule `filter_cohort`."""

import pandas as pd

from humansearch.models.particles.experiment import Experiment
from humansearch.study.adaptation.cohort import simulate_cohort
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    settings = job.settings
    job.write(**simulate_cohort(Experiment.of(settings), settings["models"], settings["people"]))
    job.write(exclusions=pd.DataFrame(columns=["participant", "reason"]))


if __name__ == "__main__":
    run(main)
