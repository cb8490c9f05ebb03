"""The structure learner on its own: the paper's Figures 3 and 4, and what it says of the model."""

from itertools import product

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.data.seeds import generator
from humansearch.models.planning import beliefs, tracking
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.learners import COUPLED, GITTINS, STRUCTURE, Learners
from humansearch.settings.bandits import Agent, BanditDesign
from humansearch.study.bandits import prediction
from humansearch.study.bandits.design import play
from humansearch.tasks import machines

# Figure 3 has four tasks of 50 trials.
TASKS, LENGTH = 4, 50
# Figure 4's counts, but for arm 2's failures. Our copy has lost them; these fit its caption.
COUNTS, FAILURES = (1, 0, 5), (1, 2, 3)
CERTAIN = 30.0
OTHER_PRIOR = 0.9


def short_blocks(learners: Learners, agents: int, seed: int) -> pd.DataFrame:
    """Figure 3's simulation, once for each agent."""
    parts = []
    for agent in map(str, range(1, agents + 1)):
        rng = generator(seed, "short blocks", agent)
        tasks = machines.draw_tasks(BanditDesign(tasks=TASKS, stopping=1), rng).assign(
            length=LENGTH
        )
        parts.append(machines.schedule(tasks, [agent], seed))
    schedule = pd.concat(parts, ignore_index=True)
    trials = play(learners, Agent(model="structure", lapse=0), schedule, seed)
    return tracking.with_beliefs(trials, learners.prior_log_odds)


def example(blocks: pd.DataFrame) -> pd.DataFrame:
    """The first agent's beliefs, with the pooled counts that a coupled rate rests on."""
    own = blocks[blocks["participant"] == "1"].copy()
    states = tracking.states_of(own)
    own[["predicted_reward_1", "predicted_reward_2"]] = beliefs.predicted_rates(states)
    own[["pooled_successes", "pooled_failures"]] = beliefs.pooled(states.counts)
    return own


def switching(learners: Learners) -> pd.DataFrame:
    """Arm 2's value less arm 1's, by the belief in coupling before the task."""
    table = pd.DataFrame(
        product(FAILURES, np.linspace(0, 1, 51)), columns=["failures_2", "prior_coupling"]
    )
    counts = np.array([(*COUNTS, failures) for failures in table["failures_2"]])
    states = States(
        counts, logit(table["prior_coupling"].to_numpy()) + beliefs.coupling_evidence(counts)
    )
    values = {model: learners.values(model, states) for model in (GITTINS, COUPLED, STRUCTURE)}
    return table.assign(**{model: each[:, 1] - each[:, 0] for model, each in values.items()})


def measures(learners: Learners, blocks: pd.DataFrame, curves: pd.DataFrame) -> dict[str, Measure]:
    final = blocks.groupby(["participant", "condition"])["log_odds_after"].last().unstack()
    towards_truth = final * np.where(final.columns == COUPLED, 1, -1)
    sure = expit(towards_truth)
    shift = logit(OTHER_PRIOR) - learners.prior_log_odds
    found = {f"learns.{name}": statistics.count(own > 0) for name, own in towards_truth.items()}
    found["independence_easier"] = statistics.paired_t(sure["independent"] - sure[COUPLED])
    found["prior_swamped"] = statistics.count(final.stack().abs() > abs(shift))

    by_curve = curves.groupby("failures_2")
    apart = (by_curve[GITTINS].max() < 0) & (by_curve[COUPLED].min() > 0)
    found["fixed_models_part"] = statistics.count(apart)
    ends = by_curve[STRUCTURE].agg(["first", "last"])
    found["structure_switches"] = statistics.count((ends["first"] < 0) & (ends["last"] > 0))

    counts = tracking.states_of(blocks).counts
    for model, log_odds in ((GITTINS, -CERTAIN), (COUPLED, CERTAIN)):
        states = States(counts, np.full(len(counts), log_odds))
        same = learners.choices(STRUCTURE, states) == learners.choices(model, states)
        found[f"agrees.{model}"] = prediction.rate(pd.Series(same))
    return found
