"""The rounds that a planned study's agents play."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from humansearch.inference.simulate import Simulator
from humansearch.seeds import generator
from humansearch.tasks.grid.landscapes import gp_factor, unit_grids
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block, Rounds

# An agent's blank rounds, and what each of them pays.
Dealt = tuple[Block, list[np.ndarray]]


@dataclass(frozen=True)
class FreshGrids:
    task: GridTask
    rounds: int
    choices: int
    seed: int

    @cached_property
    def _factor(self) -> np.ndarray:
        return gp_factor(self.task, self.task.under("planned").length_scale)

    def deal(self, agent: str) -> Dealt:
        shape = (self.rounds, self.choices)
        blank = Rounds(np.zeros(shape, np.int32), np.zeros(shape), *np.ones((2, *shape), bool))
        drawn = unit_grids(self._factor, self.rounds, generator(self.seed, "plan grids", agent))
        return Block(agent, "planned", tuple(range(self.rounds)), blank), list(
            self.task.unscaled(drawn - 0.5)
        )


@dataclass(frozen=True)
class PilotRounds:
    """An agent takes one pilot participant's rounds, which repeat if it needs more, as does a
    schedule that is too short. What was revealed at a round's start still is."""

    blocks: Sequence[Block]
    games: Simulator
    rounds: int
    choices: int

    @cached_property
    def _entries(self) -> np.ndarray:
        shown = max(block.rounds.chosen.argmax(axis=1).max() for block in self.blocks)
        return np.arange(int(shown) + self.choices)

    def deal(self, agent: str) -> Dealt:
        rng = generator(self.games.seed, "plan rounds", agent)
        source = self.blocks[int(rng.integers(len(self.blocks)))]
        places = np.resize(rng.permutation(len(source.round_numbers)), self.rounds)
        entries = self._entries
        lent = source.rounds.at(places)
        shown = np.asarray(lent.chosen).argmax(axis=1)[:, None]
        observed = entries < shown + self.choices
        repeated = entries % lent.options.shape[1]
        blank = Rounds(
            lent.options[:, repeated],
            np.zeros(observed.shape),
            observed,
            observed & (entries >= shown),
            lent.features,
            contexts=np.zeros(self.rounds, int),
            unrewarded=None if lent.unrewarded is None else lent.unrewarded[:, repeated],
        )
        payoffs = [
            self.games.payoffs[*source.key.values(), source.round_numbers[place]]
            for place in places
        ]
        if payoffs[0].ndim > 1:  # a row for each trial
            payoffs = [
                each[entries[row] % len(each)] for each, row in zip(payoffs, observed, strict=True)
            ]
        return Block(agent, source.condition, tuple(range(self.rounds)), blank), payoffs
