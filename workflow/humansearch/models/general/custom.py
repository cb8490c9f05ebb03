"""A user's function, as a component."""

from collections.abc import Callable
from dataclasses import dataclass

import jax.numpy as jnp

from humansearch.models.general.components import Scores
from humansearch.models.gp.posteriors import Belief
from humansearch.tasks.grid import History


@dataclass(frozen=True)
class Custom:
    """The function always sees a whole round, and scores every entry of it."""

    name: str
    path: str
    function: Callable[[History, Belief], Scores]

    def __call__(self, history: History, belief: Belief) -> Scores:
        if history.now is None:
            return jnp.asarray(self.function(history, belief), float)
        # An agent holds only its present belief, which stands in for every row.
        shape = (len(history.tiles), history.task.n_tiles)
        spread = Belief(*(jnp.broadcast_to(part, shape) for part in belief))
        return self(history._replace(now=None), spread)[history.now][None]
