"""The structure learner on its own: the paper's Figures 3 and 4, and what it says of the model."""

from collections.abc import Callable
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import logit

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure
from humansearch.models.planning import beliefs, tracking
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.learners import COUPLED, GITTINS, STRUCTURE, Learners
from humansearch.seeds import generator
from humansearch.study.bandits import certainty
from humansearch.study.bandits.design import play
from humansearch.study.bandits.settings import Agent
from humansearch.tasks.bandit import machines
from humansearch.tasks.bandit.settings import BanditDesign

# Figure 3 has four tasks of 50 trials.
TASKS, LENGTH = 4, 50
# Figure 4's counts, but for arm 2's failures. Our copy has lost them; these fit its caption.
COUNTS, FAILURES = (1, 0, 5), (1, 2, 3)
CERTAIN = 30.0
# "Well above or below chance": this far from one half, or further.
CLEAR = 0.2


def figure_3_tasks(rng: np.random.Generator) -> pd.DataFrame:
    return machines.draw_tasks(BanditDesign(tasks=TASKS, stopping=1), rng).assign(length=LENGTH)


def clear_tasks(rng: np.random.Generator) -> pd.DataFrame:
    """Figure 3's, but independent arms are both well above chance, or both well below it.

    Coupled arms lie as far from chance, and so on its two sides."""
    tasks = figure_3_tasks(rng)
    side = rng.choice([-1, 1], len(tasks))
    first, second = 0.5 + side * rng.uniform(CLEAR, 0.5, (2, len(tasks)))
    coupled = tasks["condition"] == COUPLED
    return tasks.assign(rate_1=first, rate_2=np.where(coupled, 1 - first, second))


def play_blocks(
    learners: Learners,
    draw: Callable[[np.random.Generator], pd.DataFrame],
    agents: int,
    seed: int,
    stream: str = "short blocks",
) -> pd.DataFrame:
    """Structure learners that each play a block in each environment, on tasks of their own."""
    parts = [
        machines.schedule(draw(generator(seed, stream, agent)), [agent], seed)
        for agent in map(str, range(1, agents + 1))
    ]
    schedule = pd.concat(parts, ignore_index=True)
    trials = play(learners, Agent(model="structure", lapse=0), schedule, seed)
    return tracking.with_beliefs(trials, learners.prior_log_odds)


def example(blocks: pd.DataFrame) -> pd.DataFrame:
    """The first agent's beliefs, with the pooled counts that a coupled rate rests on."""
    trials = blocks[blocks["participant"] == "1"].copy()
    states = tracking.states_of(trials)
    trials[["predicted_reward_1", "predicted_reward_2"]] = beliefs.predicted_rates(states)
    trials[["pooled_successes", "pooled_failures"]] = beliefs.pooled(states.counts)
    return trials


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
    belief = certainty.towards_truth(blocks)
    final = belief.groupby([blocks[name] for name in certainty.BLOCK]).last().unstack()
    found = {f"learns.{name}": statistics.count(last > 0) for name, last in final.items()}

    by_curve = curves.groupby("failures_2")
    apart = (by_curve[GITTINS].max() < 0) & (by_curve[COUPLED].min() > 0)
    found["fixed_models_part"] = statistics.count(apart)
    ends = by_curve[STRUCTURE].agg(["first", "last"])
    found["structure_switches"] = statistics.count((ends["first"] < 0) & (ends["last"] > 0))

    counts = tracking.states_of(blocks).counts
    for model, log_odds in ((GITTINS, -CERTAIN), (COUPLED, CERTAIN)):
        states = States(counts, np.full(len(counts), log_odds))
        same = learners.choices(STRUCTURE, states) == learners.choices(model, states)
        found[f"agrees.{model}"] = statistics.rate(pd.Series(same))
    return found
