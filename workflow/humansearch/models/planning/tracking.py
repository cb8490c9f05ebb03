"""What each model believed, and would have done, before each of a person's choices."""

from collections.abc import Sequence

import jax
import numpy as np
import pandas as pd
from scipy.special import expit

from humansearch.models.planning import beliefs
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.learners import BAYESIAN, COUPLED, GITTINS, STRUCTURE, Learners
from humansearch.models.search import bandit_blocks, fit_to_rate, q_preferences
from humansearch.solvers.batching import map_in_chunks, progress
from humansearch.tasks.rounds import Block, Rounds

COUNTS = ["successes_1", "failures_1", "successes_2", "failures_2"]
TASK = ["participant", "round"]


def with_beliefs(trials: pd.DataFrame, prior_log_odds: float) -> pd.DataFrame:
    """`trials` are in order. The belief in coupling carries over the tasks of one condition."""
    outcome = np.eye(4, dtype=int)[2 * trials["arm"] - 1 - trials["reward"].astype(int)]
    after = trials[TASK].assign(**dict(zip(COUNTS, outcome.T, strict=True))).groupby(TASK).cumsum()
    before = after - outcome
    final = pd.Series(beliefs.coupling_evidence(after.to_numpy()), trials.index)
    closing = final.where(~trials.duplicated(TASK, keep="last"), 0)
    block = [trials["participant"], trials["condition"]]
    carried = prior_log_odds + closing.groupby(block).cumsum().groupby(block).shift(fill_value=0)
    log_odds = carried + beliefs.coupling_evidence(before.to_numpy())
    return trials.assign(
        **before,
        log_odds=log_odds,
        belief_in_coupling=expit(log_odds),
        log_odds_after=carried + final,
    )


def states_of(table: pd.DataFrame) -> States:
    return States(table[COUNTS].to_numpy(), table["log_odds"].to_numpy())


def value_columns(model: str) -> list[str]:
    return [f"{model}_value_1", f"{model}_value_2"]


def with_values(trials: pd.DataFrame, learners: Learners) -> pd.DataFrame:
    table = with_beliefs(trials, learners.prior_log_odds)
    states = states_of(table)
    table[["predicted_reward_1", "predicted_reward_2"]] = beliefs.predicted_rates(states)
    with progress(len(table), "planning") as bar:
        table[value_columns(STRUCTURE)] = learners.planner.values(states, bar.update)
    for model in (GITTINS, COUPLED):
        table[value_columns(model)] = learners.fixed_values(model, states)
    return table


def with_choices(trials: pd.DataFrame, learners: Learners) -> pd.DataFrame:
    """A column for each Bayesian model, with its probability of arm 1. It needs few values."""
    table = with_beliefs(trials, learners.prior_log_odds)
    parts = []
    with progress(len(table), "planning") as bar:
        for _, own in table.groupby("participant", sort=False):
            parts.append(own.assign(**{m: learners.choices(m, states_of(own)) for m in BAYESIAN}))
            bar.update(len(own))
    return pd.concat(parts)


def q_by_rate(trials: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Each person's parameters, and the probability of arm 1 that they give on each trial."""
    blocks = bandit_blocks(trials)
    fits, preferences = _q_by_rate(blocks, blocks)
    return pd.DataFrame(fits, dtype=float).assign(
        participant=[b.participant for b in blocks]
    ), preferences


def held_out_q(trials: pd.DataFrame) -> np.ndarray:
    """As `q_by_rate`, with odd tasks predicted from a fit to even ones, and the reverse."""
    blocks = bandit_blocks(trials)
    halves = [[b.masked(range(first, len(b.round_numbers), 2)) for b in blocks] for first in (1, 0)]
    place = trials.groupby("participant")["round"].rank(method="dense") - 1
    return np.where(place % 2 == 0, *(_q_by_rate(half, blocks)[1] for half in halves))


def _q_by_rate(training: Sequence[Block], shown: Sequence[Block]) -> tuple[list, np.ndarray]:
    cases = [(own.rounds, other.rounds) for own, other in zip(training, shown, strict=True)]
    fits, preferences = zip(*map_in_chunks(_fit_and_predict, (), cases, "Q-learning"), strict=True)
    kept = [each[block.rounds.chosen] for each, block in zip(preferences, shown, strict=True)]
    return list(fits), np.concatenate(kept)


def _fit_and_predict(training: Rounds, shown: Rounds) -> tuple[dict[str, jax.Array], jax.Array]:
    parameters = fit_to_rate(training)
    return parameters, q_preferences(parameters, shown)
