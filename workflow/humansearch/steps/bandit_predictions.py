"""Rule `bandit_predictions`."""

from humansearch.analysis.bandits import tracking
from humansearch.analysis.bandits.trial_kinds import GREEDY
from humansearch.bandit.beliefs import independent_rates
from humansearch.bandit.learners import BAYESIAN
from humansearch.bandit.planner import preference
from humansearch.steps.job import Job, run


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
