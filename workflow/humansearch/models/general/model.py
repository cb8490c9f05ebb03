"""The general model of search (thesis 3.3): a softmax over a weighted sum of components."""

from dataclasses import dataclass
from functools import partial

import jax
import jax.numpy as jnp
from jaxtyping import Array, ArrayLike, Float

from humansearch.models.general.components import (
    COMPONENTS,
    GENERAL_COMPONENTS,
    LOCAL_READINGS,
    Scores,
    uncertainty_as_variance,
)
from humansearch.models.general.custom import Custom
from humansearch.models.gp.learners import Integration, Learner, build_learner
from humansearch.models.gp.posteriors import Belief
from humansearch.models.likelihood import Parameters
from humansearch.tasks.grid import GridTask, History
from humansearch.tasks.rounds import Rounds

# A narrower range than this is rounding error: the component is constant.
SMALLEST_RANGE = 1e-12


# Only the noise is traced, so a change of noise compiles nothing new.
@partial(
    jax.tree_util.register_dataclass,
    data_fields=["noise_variance"],
    meta_fields=[
        "components",
        "uncertainty",
        "probability_floor",
        "integration",
        "custom",
        "local",
    ],
)
@dataclass(frozen=True)
class GeneralModel:
    """Parameters: `theta_C` and `range_C` for each component C, and `length_scale`, which is
    not read if there is an `integration`."""

    components: tuple[str, ...] = GENERAL_COMPONENTS
    noise_variance: float = 1e-4
    uncertainty: str = "sd"
    probability_floor: float = 0.0
    integration: Integration | None = None
    custom: tuple[Custom, ...] = ()
    local: str = "figure"

    def learner(self, length_scale: ArrayLike) -> Learner:
        return build_learner(self.integration, length_scale, self.noise_variance)

    def score(self, history: History, belief: Belief) -> list[Scores]:
        functions = COMPONENTS | {"local": LOCAL_READINGS[self.local]}
        functions |= {each.name: each for each in self.custom}
        if self.uncertainty == "variance":
            functions["uncertainty"] = uncertainty_as_variance
        return [functions[name](history, belief) for name in self.components]

    def slopes(self, parameters: Parameters) -> Float[Array, "components"]:
        return jnp.array(
            [parameters[f"theta_{name}"] / parameters[f"range_{name}"] for name in self.components]
        )

    def scores(
        self, task: GridTask, length_scale: ArrayLike, rounds: Rounds
    ) -> Float[Array, "components rounds entries tiles"]:
        def score_round(one_round: Rounds) -> list[Scores]:
            history = History.of(task, one_round)
            return self.score(history, self.learner(length_scale).beliefs(history))

        return jnp.stack(jax.vmap(score_round)(rounds))

    def logits(
        self, task: GridTask, parameters: Parameters, rounds: Rounds
    ) -> Float[Array, "rounds entries tiles"]:
        scores = self.scores(task, parameters["length_scale"], rounds)
        return jnp.tensordot(self.slopes(parameters), scores, 1)


def score_ranges(
    scores: Float[Array, "components rounds entries tiles"], rounds: Rounds
) -> Float[Array, "components"]:
    """Each component's range over all tiles and choices; 1 for a constant component."""
    highest = jnp.where(rounds.chosen, scores.max(axis=-1), -jnp.inf).max(axis=(1, 2))
    lowest = jnp.where(rounds.chosen, scores.min(axis=-1), jnp.inf).min(axis=(1, 2))
    return jnp.where(highest - lowest > SMALLEST_RANGE, highest - lowest, 1.0)
