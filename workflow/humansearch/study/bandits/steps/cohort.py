"""Rule `bandit_cohort`."""

import pandas as pd

from humansearch.models.planning.learners import Learners
from humansearch.models.planning.play import play
from humansearch.study.bandits import design
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    settings, seed = job.settings, job.settings["seed"]
    schedule = design.cohorts(settings["design"], {"": settings["agents"]}, seed)
    trials = play(Learners.of(settings["planning"]), settings["agent"], schedule, seed)
    job.write(trials=trials.drop(columns="cohort"))
    job.write(exclusions=pd.DataFrame(columns=["participant", "reason"]))


if __name__ == "__main__":
    run(main)
