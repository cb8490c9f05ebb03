"""Fitting the bandit models: by likelihood, and Q-learning also to its prediction rate."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Array, Float
from scipy.stats import qmc

from humansearch.inference.fit import Estimator
from humansearch.models import reinforcement as q_learning
from humansearch.models.interface import Fit
from humansearch.models.planners import BanditModel
from humansearch.models.planning.planner import TIE
from humansearch.solvers.descent import Expansion, descend
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Block, Rounds, to_blocks

TWO_ARMS = GridTask(width=2, height=1, reward_centre=0, reward_scale=1)
BOUND = 5.0
AT_BOUND_WITHIN_NATS = 1e-3
# The scan for starting points has 2 to the power of (this + the parameters) points.
SCAN_POWER, STARTS = 3, 4
# The search for a prediction rate: a scan, and then ever closer looks around its best points.
RATE_SCAN_POWER, KEPT, LOOK_POWER, RADII = 10, 16, 5, np.array([0.3, 0.15, 0.08, 0.04, 0.02])


def bandit_blocks(trials: pd.DataFrame, values: Sequence[str] = ()) -> list[Block]:
    """`trials` are in standard order. `values` names the columns of a model's two values."""
    blocks = to_blocks(trials.assign(x=trials["arm"] - 1, y=0, revealed=False), height=1)
    if not values:
        return blocks
    own = dict(list(trials.groupby("participant")[list(values)]))
    for place, block in enumerate(blocks):
        features = np.zeros((*block.rounds.tiles.shape, 2))
        features[block.rounds.observed] = own[block.participant]
        blocks[place] = replace(block, rounds=block.rounds._replace(features=features))
    return blocks


def bandit_estimator(model: BanditModel, label: str = "fitting") -> Estimator:
    return Estimator(BanditFitter(model), TWO_ARMS, defaultdict(float), seed=0, label=label)


@dataclass(frozen=True)
class Loss:
    """One person's negative log likelihood, in the model's unbounded coordinates."""

    model: BanditModel
    rounds: Rounds

    @property
    def _sides(self) -> Float[Array, "entries"]:
        return jnp.where(self.rounds.chosen, 1 - 2 * self.rounds.tiles, 0).ravel()

    def _margins(self, point: Float[Array, "parameters"]) -> Float[Array, "entries"]:
        """The log odds of each choice that was made."""
        return (
            self._sides * self.model.log_odds(self.model.parameters_at(point), self.rounds).ravel()
        )

    def _total(self, margins: Float[Array, "entries"]) -> Float[Array, ""]:
        return jax.nn.softplus(-margins) @ jnp.abs(self._sides)

    def at(self, point: Float[Array, "parameters"]) -> Float[Array, ""]:
        return self._total(self._margins(point))

    def expand(self, point: Float[Array, "parameters"]) -> Expansion:
        jacobian, margins = jax.jacfwd(lambda at: (self._margins(at),) * 2, has_aux=True)(point)
        missed = jax.nn.sigmoid(-margins)
        information = (jacobian.T * missed * (1 - missed)) @ jacobian
        return Expansion(self._total(margins), -missed @ jacobian, information)


@jax.tree_util.register_static
@dataclass(frozen=True)
class BanditFitter:
    model: BanditModel

    @property
    def n_parameters(self) -> int:
        return len(self.model.names)

    def fit(self, task: GridTask, rounds: Rounds, true_length_scale: Float[Array, ""]) -> Fit:
        model, size, loss = self.model, self.n_parameters, Loss(self.model, rounds)

        def losses(points: Float[Array, "points parameters"]) -> Float[Array, "points"]:
            return jax.lax.map(loss.at, points, batch_size=16)

        scan = jnp.asarray(0.7 * BOUND * (2 * _even(size, SCAN_POWER + size) - 1))
        starts = scan[jnp.argsort(losses(scan))[:STARTS]]
        ends = jax.lax.map(lambda start: descend(loss.expand, start, BOUND), starts)
        best = jnp.argmin(ends.here.loss)
        point = ends.point[best]
        # A descent stops where the loss goes flat, so ask whether a bound fits just as well.
        moved = [point.at[axis].set(side * BOUND) for axis in range(size) for side in (-1, 1)]
        on_bounds = losses(jnp.array(moved)).reshape(size, 2).min(axis=1)
        at_bound = on_bounds <= ends.here.loss[best] + AT_BOUND_WITHIN_NATS
        flags = dict(zip(model.names, at_bound, strict=True))
        return Fit(model.parameters_at(point), flags, ends.converged[best])


def q_preferences(parameters: dict[str, Array], rounds: Rounds) -> Float[Array, "rounds entries"]:
    """The probability of arm 1, as the gain grows without limit."""
    lead = q_learning.leads(parameters, rounds)
    return (1 + jnp.sign(lead) * (jnp.abs(lead) > TIE)) / 2


def fit_to_rate(rounds: Rounds) -> dict[str, Array]:
    """The Q-learner whose higher value matches the most choices. A count has no gradient."""
    sides = jnp.where(rounds.chosen, 1 - 2 * rounds.tiles, 0)

    def best(points: Float[Array, "points 4"]) -> Float[Array, "kept 4"]:
        def hits(point: Array) -> Array:
            return (sides * q_preferences(q_learning.parameters_at(point), rounds)).sum()

        return points[jnp.argsort(-jax.lax.map(hits, points, batch_size=16), stable=True)[:KEPT]]

    def look(kept: Float[Array, "kept 4"], radius: Array) -> tuple[Array, None]:
        offsets = (2 * _even(4, LOOK_POWER) - 1) * radius
        near = (kept + offsets[:, None]).clip(0, 1).reshape(-1, 4)
        return best(jnp.concatenate([kept, near])), None

    kept, _ = jax.lax.scan(look, best(jnp.asarray(_even(4, RATE_SCAN_POWER))), jnp.array(RADII))
    return q_learning.parameters_at(kept[0])


def _even(dimensions: int, power: int) -> Float[np.ndarray, "points dimensions"]:
    """Sobol points, which need no seed."""
    return qmc.Sobol(dimensions, scramble=False).random_base2(power) + 0.5 ** (power + 1)
