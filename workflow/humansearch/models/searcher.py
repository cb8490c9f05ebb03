"""What the general model and Wu et al.'s share: a record of the round, and a learner of the
grid."""

from typing import Any, NamedTuple

import jax.numpy as jnp
from jaxtyping import Array, ArrayLike, Float

from humansearch.models.full import FullModel
from humansearch.models.gp.learners import Learner
from humansearch.models.gp.posteriors import Belief
from humansearch.models.history import History
from humansearch.models.interface import Parameters
from humansearch.tasks.grid.task import GridTask


class SearcherState(NamedTuple):
    history: History
    knowledge: Any


class Searcher(FullModel):
    plays = GridTask

    def learner_at(self, value: ArrayLike) -> Learner:
        raise NotImplementedError

    def learner_value(self, task: GridTask, params: Parameters) -> ArrayLike:
        raise NotImplementedError

    def init(self, task: GridTask, params: Parameters) -> SearcherState:
        history = History.blank(task)
        return SearcherState(history, self._learner(task, params).start(history))

    def update(
        self, task: GridTask, params: Parameters, state: SearcherState, option: Array, reward: Array
    ) -> SearcherState:
        now = state.history.scored()[0, 0]
        history = state.history.with_entry(now, option, reward)
        knowledge = self._learner(task, params).observe(state.knowledge, history)
        return SearcherState(history._replace(now=now + 1), knowledge)

    def without_reward(
        self, task: GridTask, params: Parameters, state: SearcherState, option: Array
    ) -> SearcherState:
        """The tile counts as visited, and the history keeps the learner from its reward."""
        return self.update(task, params, state, option, jnp.zeros(()))

    def belief(self, task: GridTask, params: Parameters, state: SearcherState) -> Belief:
        return self._learner(task, params).believe(state.knowledge, state.history)

    def beliefs(
        self, task: GridTask, params: Parameters, state: SearcherState
    ) -> dict[str, Float[Array, "tiles"]]:
        mean, variance = self.belief(task, params, state)
        return {"mean": mean[0], "uncertainty": jnp.sqrt(variance[0])}

    def _learner(self, task: GridTask, params: Parameters) -> Learner:
        return self.learner_at(self.learner_value(task, params))
