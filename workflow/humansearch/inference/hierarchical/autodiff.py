"""A Bayesian bandit model's likelihood, pooled over people by the grid side's machinery."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Bool, Float

from humansearch.data.seeds import generator
from humansearch.errors import StudyError
from humansearch.inference.hierarchical import APPROXIMATION, NUTS
from humansearch.inference.hierarchical.anchors import Anchors
from humansearch.inference.hierarchical.approximation import Draws, approximate
from humansearch.inference.hierarchical.nuts import Nuts
from humansearch.inference.hierarchical.population import Hierarchy, Priors
from humansearch.inference.hierarchical.summaries import Expansion
from humansearch.models.planners import BanditModel, last_pulled, log_odds_of
from humansearch.models.search import BOUND
from humansearch.tasks.rounds import Block

# A lapse makes the likelihood far from log-concave; see Expansion.summaries.
REACH = 2.0


def parameters_of(model: BanditModel, latents: Float[Array, "latents *batch"]) -> dict[str, Array]:
    """Within the bounds of a separate fit: someone who always picks the best has no finite gain."""
    return model.parameters_at(BOUND * jnp.tanh(latents / BOUND))


@partial(
    jax.tree_util.register_dataclass,
    data_fields=["lead", "last", "counted"],
    meta_fields=["model"],
)
@dataclass(frozen=True)
class BanditChoices:
    """`lead` and `last` are from the side of the arm that was pulled."""

    lead: Float[Array, "people choices"]
    last: Float[Array, "people choices"]
    counted: Bool[Array, "people choices"]
    model: BanditModel

    @classmethod
    def of(cls, model: BanditModel, blocks: Sequence[Block]) -> "BanditChoices":
        longest = max(int(block.rounds.chosen.sum()) for block in blocks)
        arrays = np.zeros((3, len(blocks), longest))
        for place, block in enumerate(blocks):
            rounds = block.rounds
            side, values = 1 - 2 * rounds.tiles, np.asarray(rounds.features)
            parts = (side * (values[..., 0] - values[..., 1]), side * last_pulled(rounds), side**2)
            own = np.array(parts)[:, rounds.chosen]
            arrays[:, place, : own.shape[1]] = own
        return jax.device_put(cls(arrays[0], arrays[1], arrays[2] > 0, model))

    def evaluate(
        self, latents: Float[Array, "people points latents"]
    ) -> tuple[Float[Array, "people points"], Float[Array, "people points latents"]]:
        at_points = jax.vmap(jax.value_and_grad(self._log_likelihood), (0, None))
        rows = (latents, (self.lead, self.last, self.counted))
        return jax.lax.map(lambda row: at_points(*row), rows)

    @jax.jit
    def expansion(self, latents: Float[Array, "people latents"]) -> Expansion:
        own = (self.lead, self.last, self.counted)
        gradient = jax.vmap(jax.grad(self._log_likelihood))(latents, own)
        curvature = -jax.vmap(jax.hessian(self._log_likelihood))(latents, own)
        return Expansion(latents, gradient, curvature)  # type: ignore[arg-type]

    def _log_likelihood(self, point: Float[Array, "latents"], own: tuple) -> Float[Array, ""]:
        lead, last, counted = own
        margins = log_odds_of(parameters_of(self.model, point), lead, last)
        return jax.nn.log_sigmoid(margins) @ counted


class Pooled(NamedTuple):
    draws: Draws  # with one leading axis
    method: str
    reliable: bool


def pool(model: BanditModel, blocks: Sequence[Block], settings: Mapping[str, Any]) -> Pooled:
    """By NUTS if `settings["nuts"]`, and otherwise by the approximation."""
    if len(blocks) < 2:
        raise StudyError(f"Pooling needs at least two people, and there are {len(blocks)}.")
    choices, size = BanditChoices.of(model, blocks), len(model.names)
    priors = Priors(**{name: float(value) for name, value in settings["priors"].items()})
    design = np.zeros((len(blocks), 0))
    hierarchy = Hierarchy(design, priors, (False,) * size, np.arange(size), Anchors.of(design))  # type: ignore[arg-type]
    start = jax.device_get(choices.expansion(np.zeros((len(blocks), size))))
    rng, people = generator(settings["seed"], "pooling"), [block.participant for block in blocks]
    guide = approximate(hierarchy, choices, start, people, 1, rng, REACH)
    if not settings["nuts"]:
        return Pooled(
            guide.draw(settings["approximate_draws"], rng), APPROXIMATION, guide.converged
        )
    sample = Nuts(**settings["nuts"]).sample(guide, choices, rng)
    return Pooled(jax.tree.map(np.concatenate, sample.draws), NUTS, sample.diagnostics.reliable)
