"""Can the paper's analysis tell a structure learner from other agents?"""

import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.verdicts import SIGNIFICANCE
from humansearch.models.planning import tracking
from humansearch.models.planning.learners import Learners
from humansearch.study.bandits import by_rate, design, prediction
from humansearch.study.bandits.design import play
from humansearch.study.bandits.settings import Agent
from humansearch.study.bandits.trial_kinds import MODELS, classified
from humansearch.tasks.bandit.settings import BanditDesign


def analyse_cohorts(
    learners: Learners, tasks: BanditDesign, agent: Agent, cohorts: int, agents: int, seed: int
) -> pd.DataFrame:
    """One row for each cohort of one kind of agent. All kinds meet the same tasks and luck."""
    sizes = {f"cohort {n}.": agents for n in range(1, cohorts + 1)}
    trials = play(learners, agent, design.cohorts(tasks, sizes, seed), seed)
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
    return pd.DataFrame(rows).assign(agents=agents)


def summary(cohorts: pd.DataFrame) -> pd.DataFrame:
    """For each kind of agent and each test, the cohorts in which it finds structure learning."""
    rows = [
        (
            label,
            test,
            f"{rows_of_kind[test].sum()} of {len(rows_of_kind)}",
            found.value,
            found.low,
            found.high,
        )
        for label, rows_of_kind in cohorts.groupby("label", sort=False)
        for test in ("by_prediction_rate", "by_task_learning")
        for found in [statistics.count(rows_of_kind[test])]
    ]
    return pd.DataFrame(rows, columns=["agents", "test", "cohorts", "share", "low", "high"])
