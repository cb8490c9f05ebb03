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
        rounds = block.rounds
        task, entry = (own[rounds.in_time()] for own in np.nonzero(rounds.observed))
        forced = np.where(rounds.chosen, -1, rounds.options)
        trials.append((task, *(own[task, entry] for own in (forced, game.draws, game.payoffs))))
    tasks, forced, draws, payoffs = map(np.concatenate, zip(*trials, strict=True))
    lengths = np.array([len(own[0]) for own in trials])
    firsts, arms = lengths.cumsum() - lengths, np.zeros(len(draws), int)

    shape = (len(blocks), tasks.max() + 1)
    counts, last, evidence = np.zeros((*shape, 4), int), np.zeros(shape), np.zeros(shape)
    contexts = np.array([np.resize(np.asarray(b.rounds.contexts), shape[1]) for b in blocks])
    with progress(len(draws), "agents") as bar:
        for step in range(lengths.max()):
            who = np.flatnonzero(lengths > step)
            rows = firsts[who] + step
            now = (who, tasks[rows])
            # The belief holds what all of one agent's tasks of one condition have shown.
            shown = (evidence[who] * (contexts[who] == contexts[now][:, None])).sum(axis=1)
            states = States(counts[now], prior_log_odds + shown)
            wishes = draws[rows] >= chance_of_first(who, states, last[now])
            arms[rows] = np.where(forced[rows] < 0, wishes, forced[rows])
            counts[*now, 2 * arms[rows] + 1 - payoffs[rows, arms[rows]].astype(int)] += 1
            last[now], evidence[now] = 1 - 2 * arms[rows], beliefs.coupling_evidence(counts[now])
            bar.update(len(rows))
    return [
        block.rounds.spread(own[np.argsort(block.rounds.in_time())])
        for block, own in zip(blocks, np.split(arms, firsts[1:]), strict=True)
    ]
