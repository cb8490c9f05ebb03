"""The belief in coupling, and each Bayesian model's values, before every choice."""

from scipy.special import expit

from humansearch.io.trials import fit_keys
from humansearch.models.planning.learners import Learners
from humansearch.models.planning.tracking import with_values
from humansearch.runner.job import Job
from humansearch.settings.models import Planning


def main(job: Job, planning: Planning) -> None:
    values = with_values(job.table("trials"), Learners.of(planning), job.within)
    people = values.groupby(fit_keys(job.within), sort=False, as_index=False).agg(
        n_choices=("arm", "size"), mean_reward=("reward", "mean"), last=("log_odds_after", "last")
    )
    people["last_belief_in_coupling"] = expit(people.pop("last"))
    job.write(values=values, people=people)
