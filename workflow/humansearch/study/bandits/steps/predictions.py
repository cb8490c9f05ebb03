"""Rule `bandit_predictions`."""

from humansearch.models.planning import tracking
from humansearch.models.planning.beliefs import independent_rates
from humansearch.models.planning.learners import BAYESIAN
from humansearch.models.planning.planner import preference
from humansearch.study.bandits.trial_kinds import GREEDY
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    values = job.table("values")
    fits, by_q = tracking.q_by_rate(values)
    planned = {m: preference(values[tracking.value_columns(m)].to_numpy()) for m in BAYESIAN}
    planned[GREEDY] = preference(independent_rates(tracking.states_of(values).counts))
    table = values.drop(columns=list(values.filter(like="_value_"))).assign(
        **planned, q_learning=by_q, q_learning_held_out=tracking.held_out_q(values)
    )
    job.write(predictions=table, fits=fits.set_index("participant").reset_index())


if __name__ == "__main__":
    run(main)
