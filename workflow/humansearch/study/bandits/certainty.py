"""How soon a structure learner is sure of its environment, and how soon its prior stops mattering.

The paper says "quickly" of both and gives no number, so each is also tried under other readings.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import logit

from humansearch.analysis import statistics
from humansearch.analysis.measure import Measure, under
from humansearch.models.planning.learners import COUPLED

SURE, FAIRLY_SURE = 0.95, 0.8
PRIOR_ODDS = 9
HALFWAY = "Halfway through the block"
BLOCK = ["participant", "condition"]


def towards_truth(trials: pd.DataFrame) -> pd.Series:
    """The log odds of the true structure, after each trial."""
    return trials["log_odds_after"] * np.where(trials["condition"] == COUPLED, 1, -1)


def has_been_sure(trials: pd.DataFrame, belief: float) -> pd.Series:
    """Whether, at this trial or an earlier one of its block, the truth had so high a belief."""
    sure = towards_truth(trials) >= logit(belief)
    return sure.groupby([trials[name] for name in BLOCK]).cummax()


def trials_until_sure(trials: pd.DataFrame, belief: float = SURE) -> pd.DataFrame:
    """Agents by environments. It is infinite for an agent that never gets there."""
    played = trials.groupby(BLOCK).cumcount() + 1
    sure_at = played.where(has_been_sure(trials, belief), np.inf)
    return sure_at.groupby([trials[name] for name in BLOCK]).min().unstack()


def sooner_if_independent(trials: pd.DataFrame) -> Measure:
    """An agent that is never sure counts as sure at its block's end, which understates the gap."""
    until = trials_until_sure(trials)
    capped = until.clip(upper=trials.groupby(BLOCK).size().unstack())
    test = statistics.paired_t(capped[COUPLED] - capped["independent"])
    sooner = statistics.count(until["independent"] < until[COUPLED])
    return replace(test, text=f"{test.text}; sooner on independent arms for {sooner.text}")


def by_task(trials: pd.DataFrame, prior_log_odds: float) -> pd.DataFrame:
    """For each agent and block: where its belief stands at the end of each task."""
    table = trials.assign(
        ever_sure=has_been_sure(trials, SURE),
        outweighs_prior=(trials["log_odds_after"] - prior_log_odds).abs() > np.log(PRIOR_ODDS),
    )
    ends = table.groupby([*BLOCK, "round"]).tail(1)
    ends = ends.assign(task=ends.groupby(BLOCK).cumcount() + 1)
    return ends[[*BLOCK, "task", "ever_sure", "outweighs_prior"]]


def curves(ends: pd.DataFrame) -> pd.DataFrame:
    """The share of blocks that have got there after each task, with its exact 95% interval."""
    rows = [
        (quantity, condition, task, share.n, share.value, share.low, share.high)
        for quantity in ("ever_sure", "outweighs_prior")
        for (condition, task), flags in ends.groupby(["condition", "task"])[quantity]
        for share in [statistics.count(flags)]
    ]
    columns = ["quantity", "condition", "task", "agents", "share", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def swamped(ends: pd.DataFrame) -> dict[str, Measure]:
    flags = ends.groupby("task")["outweighs_prior"]
    last = ends["task"].max()
    at_end, halfway = (statistics.count(flags.get_group(n)) for n in (last, (last + 1) // 2))
    return {"prior_swamped": at_end} | under(HALFWAY, {"prior_swamped": halfway})


def learnt_quickly(trials: pd.DataFrame) -> dict[str, Measure]:
    """`trials` are the experiment's blocks."""

    def get_there(played: pd.DataFrame, belief: float) -> dict[str, Measure]:
        until = trials_until_sure(played, belief)
        return {f"sure.{name}": statistics.count(wait < np.inf) for name, wait in until.items()}

    task = trials.groupby(BLOCK)["round"].rank(method="dense")
    return (
        get_there(trials, SURE)
        | under(f"{FAIRLY_SURE:.0%} sure", get_there(trials, FAIRLY_SURE))
        | under(HALFWAY, get_there(trials[task <= (task.max() + 1) // 2], SURE))
    )
