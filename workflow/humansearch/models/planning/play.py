"""Bayesian agents play all in step, so that the planner has many states at a time."""

from collections.abc import Callable, Sequence

import numpy as np
from jaxtyping import Int

from humansearch.models.planning import beliefs
from humansearch.models.planning.beliefs import States
from humansearch.solvers.batching import progress
from humansearch.tasks.rounds import Block
from humansearch.tasks.task import Games


def in_step(
    chance_of_first: Callable[[np.ndarray, States, np.ndarray], np.ndarray],
    blocks: Sequence[Block],
    games: Sequence[Games],
    prior_log_odds: float,
) -> list[Int[np.ndarray, "rounds entries"]]:
    """Each agent's arms. `chance_of_first` takes some agents' numbers, states and last sides."""
    trials = []
    for block, game in zip(blocks, games, strict=True):
        task, entry = np.nonzero(block.rounds.observed)
        trials.append(
            (
                entry == 0,
                np.asarray(block.rounds.contexts)[task],
                game.draws[task, entry],
                game.payoffs[task, entry],
            )
        )
    starts, contexts, draws, payoffs = map(np.concatenate, zip(*trials, strict=True))
    lengths = np.array([len(own[0]) for own in trials])
    firsts, arms = lengths.cumsum() - lengths, np.zeros(len(draws), int)

    counts, last = np.zeros((len(blocks), 4), int), np.zeros(len(blocks))
    # The belief carries over one agent's tasks of one condition.
    priors = np.full((len(blocks), contexts.max() + 1), prior_log_odds)
    with progress(len(draws), "agents") as bar:
        for step in range(lengths.max()):
            who = np.flatnonzero(lengths > step)
            rows = firsts[who] + step
            ended = who[starts[rows]]
            priors[ended, contexts[firsts[ended] + step - 1]] += beliefs.coupling_evidence(
                counts[ended]
            )
            counts[ended], last[ended] = 0, 0
            states = States(
                counts[who], priors[who, contexts[rows]] + beliefs.coupling_evidence(counts[who])
            )
            arms[rows] = draws[rows] >= chance_of_first(who, states, last[who])
            counts[who, 2 * arms[rows] + 1 - payoffs[rows, arms[rows]].astype(int)] += 1
            last[who] = 1 - 2 * arms[rows]
            bar.update(len(rows))
    return [
        block.rounds.spread(own)
        for block, own in zip(blocks, np.split(arms, firsts[1:]), strict=True)
    ]
