"""The paper's analysis, on small cohorts of one kind of agent."""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.models.planning import tracking
from humansearch.models.planning.learners import Learners
from humansearch.runner.job import Job
from humansearch.settings.models import Planning
from humansearch.study.bandits import by_rate, prediction
from humansearch.study.bandits.design import cohorts, play
from humansearch.study.bandits.settings import Agent
from humansearch.study.bandits.trial_kinds import MODELS, classified
from humansearch.tasks.bandit.settings import BanditDesign


def main(
    job: Job,
    planning: Planning,
    design: BanditDesign,
    seed: int,
    agent: Agent,
    count: int,
    agents: int,
) -> None:
    """One row for each of `count` cohorts. All kinds of agent meet the same tasks and luck."""
    learners = Learners.of(planning)
    sizes = {f"cohort {n}.": agents for n in range(1, count + 1)}
    trials = play(learners, agent, cohorts(design, sizes, seed), seed)
    table = tracking.with_choices(trials, learners).assign(q_learning=by_rate.fitted(trials)[1])
    rows = []
    for cohort, played in classified(table).groupby("cohort", sort=False):
        rates = {model: played[f"hit_{model}"].mean() for model in MODELS}
        overall = prediction.lead_over_all(played, MODELS[1:])
        special = statistics.rate(played.loc[played["task_learning"], "hit_structure"])
        tests = {
            "by_prediction_rate": overall.value > 0 and overall.p < SIGNIFICANCE,
            "by_task_learning": special.value > 0.5 and special.p < SIGNIFICANCE,
        }
        rows.append({"cohort": cohort, "best": max(MODELS, key=rates.__getitem__)} | rates | tests)
    job.write_simulated(cohorts=pd.DataFrame(rows).assign(agents=agents))
