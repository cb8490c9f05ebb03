"""The arm that each model predicts, with Q-learning fitted to its prediction rate."""

from humansearch.models.planning import tracking
from humansearch.models.planning.beliefs import independent_rates
from humansearch.models.planning.learners import BAYESIAN
from humansearch.models.planning.planner import preference
from humansearch.runner.job import Job
from humansearch.study.bandits import by_rate
from humansearch.study.bandits.trial_kinds import GREEDY


def main(job: Job) -> None:
    values = job.table("planned")
    fits, by_q = by_rate.fitted(values, job.within)
    planned = {m: preference(values[tracking.value_columns(m)].to_numpy()) for m in BAYESIAN}
    planned[GREEDY] = preference(independent_rates(tracking.states_of(values).counts))
    table = values.drop(columns=list(values.filter(like="_value_")))
    job.write(
        predictions=table.assign(
            **planned, q_learning=by_q, q_learning_held_out=by_rate.held_out(values, job.within)
        ),
        q_learning_by_rate=fits,
    )
