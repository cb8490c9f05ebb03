"""Rule `bandit_values`."""

from scipy.special import expit

from humansearch.models.planning import tracking
from humansearch.models.planning.learners import Learners
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    values = tracking.with_values(job.table("trials"), Learners.of(job.settings["planning"]))
    people = values.groupby("participant", sort=False, as_index=False).agg(
        n_choices=("arm", "size"), mean_reward=("reward", "mean"), last=("log_odds_after", "last")
    )
    people["last_belief_in_coupling"] = expit(people.pop("last"))
    job.write(values=values, people=people)


if __name__ == "__main__":
    run(main)
