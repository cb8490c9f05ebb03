"""Particle-filter agents play a condition's whole sequence of grids."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import jax
import numpy as np
from jaxtyping import Float

from humansearch.errors import StudyError
from humansearch.seeds import generator
from humansearch.study.adaptation.particles import memory, playing
from humansearch.study.adaptation.particles.filter import Cloud, Luck, Scheme
from humansearch.study.adaptation.particles.playing import Moves, PlayedGrid
from humansearch.study.adaptation.particles.priors import first_cloud
from humansearch.study.adaptation.particles.thompson import Levels, Normals
from humansearch.study.adaptation.settings import Filter, FilterWorld
from humansearch.tasks.grid import sequences
from humansearch.tasks.grid.task import GridTask

# Memory grows with this, not with the number of agents.
AGENTS_AT_ONCE = 8


class Run(NamedTuple):
    """`clouds` holds the first set of particles, and then the set after each grid."""

    agents: Sequence[str]
    boards: PlayedGrid  # agents × grids × ...
    moves: Moves  # agents × grids × entries
    clouds: Cloud  # agents × (1 + grids) × ...

    def rewards(self) -> Float[np.ndarray, "agents grids entries"]:
        return np.take_along_axis(np.asarray(self.boards.rewards), np.asarray(self.moves.tiles), -1)

    def scores(self) -> Float[np.ndarray, "agents grids entries"]:
        return self.rewards() / self.boards.rewards.max(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Experiment:
    """An agent's grids and luck depend on its name alone, so all models meet the same ones."""

    world: FilterWorld

    @cached_property
    def task(self) -> GridTask:
        return GridTask.of(self.world)

    def kinds(self, condition: str) -> list[str]:
        return sequences.blocks_of(condition, self.world.design.rounds)

    def boards(self, condition: str, agent: str) -> PlayedGrid:
        rng = generator(self.world.seed, "brightness grids", agent)
        peak = dict(self.world.design.peak)
        rewards, brightness = sequences.draw_grids(self.task, self.kinds(condition), peak, rng)
        features = brightness[:, None]
        return PlayedGrid(
            rewards, features, Levels.of(features, sequences.brightness_levels(self.task))
        )

    def first_cloud(self, model: Filter, agent: str) -> Cloud:
        rng = generator(self.world.seed, "first particles", agent)
        return first_cloud(dict(self.world.priors[model.prior]), 2, model.particles, rng)

    def luck(self, boards: PlayedGrid, particles: int, agent: str) -> Luck:
        rng = generator(self.world.seed, "particle filter", agent)
        choices = self.world.design.choices
        grids, features, levels = boards.levels.values.shape
        shapes = [self.task.layout, (features, levels), (choices,)]
        normals = Normals(*(rng.standard_normal((grids, choices, *each)) for each in shapes))
        pick, offset = rng.random((2, grids, choices))
        jitter = rng.random((grids, choices, 2, 1 + features, particles))
        return Luck(pick, normals, offset, jitter)

    def play(
        self, models: Mapping[str, Filter], condition: str, agents: Sequence[str]
    ) -> Iterator[tuple[str, Run]]:
        """Each model's run, for a few agents at a time."""
        for first in range(0, len(agents), AGENTS_AT_ONCE):
            some = agents[first : first + AGENTS_AT_ONCE]
            # Repeating agents fills the last chunk, which saves a second compilation.
            filled = [some[place % len(some)] for place in range(AGENTS_AT_ONCE)]
            by_agent = [self.boards(condition, agent) for agent in filled]
            boards = _stacked(by_agent)
            luck = {}
            for name, model in models.items():
                if (count := model.particles) not in luck:
                    drawn = [self.luck(b, count, a) for b, a in zip(by_agent, filled, strict=True)]
                    luck[count] = _by_grid(drawn)
                played = (boards, *self._play(model, filled, _by_grid(by_agent), luck[count]))
                yield name, _checked(name, Run(some, *row(played, slice(len(some)))))

    def _play(
        self, model: Filter, agents: Sequence[str], boards: list[PlayedGrid], luck: list[Luck]
    ) -> tuple[Moves, Cloud]:
        scheme = Scheme(*(np.float64(getattr(model, name)) for name in Scheme._fields))
        clouds = [_stacked([self.first_cloud(model, agent) for agent in agents])]
        moves: list[Moves] = []
        for board, draws in zip(boards, luck, strict=True):
            start = clouds[-1]
            if model.recall and moves:
                start = self._recalled(clouds[1:], model.recall, agents)
            cloud, made = jax.device_get(playing.play(self.task, scheme, start, board, draws))
            clouds.append(cloud)
            moves.append(made)
        return _stacked(moves, axis=1), _stacked(clouds, axis=1)

    def _recalled(self, store: list[Cloud], share: float, agents: Sequence[str]) -> Cloud:
        stage = f"recall after grid {len(store)}"
        rngs = [generator(self.world.seed, stage, agent) for agent in agents]
        return _stacked([memory.recalled(row(store, n), share, rng) for n, rng in enumerate(rngs)])


def agent_names(condition: str, count: int) -> list[str]:
    """The condition's initials, numbered from 1."""
    initials = "".join(word[0] for word in condition.split())
    return [f"{initials}{number}" for number in range(1, count + 1)]


def row(tree: Any, index: Any) -> Any:
    """Every leaf of a pytree, at this index."""
    return jax.tree.map(lambda values: values[index], tree)


def _stacked(trees: Sequence[Any], axis: int = 0) -> Any:
    return jax.tree.map(lambda *leaves: np.stack(leaves, axis), *trees)


def _by_grid(by_agent: Sequence[Any]) -> list[Any]:
    together = _stacked(by_agent, axis=1)
    return [jax.device_put(row(together, grid)) for grid in range(len(together[0]))]


def _checked(model: str, run: Run) -> Run:
    failed = np.isnan(run.clouds.log_weights).any(axis=(1, 2))
    if failed.any():
        raise StudyError(
            f"{model}: the particles' weights of agent {run.agents[int(failed.argmax())]} are not "
            "a number. Raise particle_filter.settings.noise_variance."
        )
    return run
