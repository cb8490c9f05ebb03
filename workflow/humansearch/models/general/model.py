"""The general model of search (thesis 3.3): a softmax over a weighted sum of components."""

from dataclasses import dataclass, fields
from typing import Any, TypeVar

import jax
import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Array, ArrayLike, Float

from humansearch.errors import StudyError
from humansearch.models.general import fit as fitting
from humansearch.models.general.components import (
    COMPONENTS,
    GENERAL_COMPONENTS,
    LOCAL_READINGS,
    Component,
    Scores,
    uncertainty_as_variance,
)
from humansearch.models.general.custom import Custom
from humansearch.models.general.fit import ScaleSearch
from humansearch.models.general.intervals import profile_intervals
from humansearch.models.general.weights import with_weights
from humansearch.models.gp import kernels
from humansearch.models.gp.kernels import OwnKernel
from humansearch.models.gp.learners import Integration, Learner, build_learner
from humansearch.models.gp.posteriors import Belief
from humansearch.models.history import History
from humansearch.models.interface import Fit, Parameter, Parameters
from humansearch.models.searcher import Searcher, SearcherState
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Rounds

Kind = TypeVar("Kind", bound=type)
# These are traced, so that changing them compiles nothing new.
TRACED = ["noise_variance", "l1", "signed", "ridge", "length_scale"]


def as_pytree(kind: Kind) -> Kind:
    return jax.tree_util.register_dataclass(
        kind, TRACED, [f.name for f in fields(kind) if f.name not in TRACED]
    )


@as_pytree
@dataclass(frozen=True)
class GeneralModel(Searcher):
    """Each component C has a weight `theta_C`, in units of the constant `range_C`, or of its raw
    score without one. The length-scale is the task's, unless it is free or integrated out."""

    components: tuple[str, ...] = GENERAL_COMPONENTS
    noise_variance: float = 1e-4
    uncertainty: str = "sd"
    probability_floor: float = 0.0
    integration: Integration | None = None
    custom: tuple[Custom, ...] = ()
    local: str = "figure"
    l1: float = 1.0
    signed: bool = False
    free_length_scale: bool = False
    scale_search: ScaleSearch = ScaleSearch()  # noqa: RUF009
    counted_parameters: int | None = None
    kernel: OwnKernel | None = None
    ridge: float | None = None  # on the raw scores' weights
    length_scale: float | None = None  # in place of the task's

    def __post_init__(self) -> None:
        object.__setattr__(self, "components", tuple(self.components))  # a user may give a list

    @property
    def parameters(self) -> dict[str, Parameter]:
        weight = Parameter(-np.inf, np.inf) if self.signed else Parameter(0, np.inf, "weight")
        scale = {"length_scale": self.scale_search.parameter} if self.free_length_scale else {}
        return {f"theta_{name}": weight for name in self.components} | scale

    @property
    def constants(self) -> tuple[str, ...]:
        return (*(f"range_{name}" for name in self.components), "length_scale")

    @property
    def n_parameters(self) -> int:
        """The thesis's count: the weights, the temperature and a free length-scale."""
        return self.counted_parameters or len(self.components) + 1 + self.free_length_scale

    @property
    def reported(self) -> list[str]:
        return [
            *(f"weight_{name}" for name in self.components),
            "temperature",
            *["length_scale"] * self.free_length_scale,
        ]

    @property
    def side_by_side(self) -> int:  # type: ignore[override]
        return 1 if self.integration else Searcher.side_by_side

    @property
    def description(self) -> str:  # type: ignore[override]
        scale = (
            "integrated out"
            if self.integration
            else "fitted"
            if self.free_length_scale
            else f"{self.length_scale:g}"
            if self.length_scale
            else "the task's"
        )
        learner = (
            " Rewards were generalised by a Gaussian process with "
            f"{kernels.described_as(self.kernel)} and a "
            f"noise variance of {self.noise_variance:g}, whose length-scale was {scale}."
        )
        return (
            f"chose by a softmax of the weighted components {', '.join(self.components)}, each "
            "divided by its range (Collignon, "
            f"2019).{learner * bool({'reward', 'uncertainty'} & {*self.components})} "
            f"The weights θ bore an L1 penalty of {self.l1:g} × e⁻⁵"
        )

    def check(self, task: GridTask) -> None:
        if unknown := set(self.components) - set(self.functions):
            raise StudyError(
                f"There is no component {min(unknown)}. Use: {', '.join(self.functions)}."
            )
        if self.kernel and self.integration:
            raise StudyError("A kernel of your own cannot have its length-scale integrated out.")
        kernels.check(self.kernel, task)
        for component in self.custom:
            component.check(task)

    def learner_at(self, value: ArrayLike) -> Learner:
        return build_learner(
            self.integration, kernels.shaped(self.kernel, value), self.noise_variance
        )

    def learner_value(self, task: GridTask, params: Parameters) -> ArrayLike:
        return params.get(
            "length_scale", task.length_scale if self.length_scale is None else self.length_scale
        )

    def logits(
        self, task: GridTask, params: Parameters, state: SearcherState
    ) -> Float[Array, "tiles"]:
        scores = self._score(state.history, self.belief(task, params, state))
        return sum(
            slope * score[0] for slope, score in zip(self.slopes(params), scores, strict=True)
        )  # type: ignore[return-value]

    def all_logits(
        self, task: GridTask, params: Parameters, rounds: Rounds
    ) -> Float[Array, "rounds entries tiles"]:
        return jnp.tensordot(self.slopes(params), self.scores(task, params, rounds), 1)

    def slopes(self, params: Parameters) -> Float[Array, "components"]:
        return jnp.array(
            [params[f"theta_{name}"] / params.get(f"range_{name}", 1) for name in self.components]
        )

    def scores(
        self, task: GridTask, params: Parameters, rounds: Rounds
    ) -> Float[Array, "components rounds entries tiles"]:
        def score_round(one_round: Rounds) -> list[Scores]:
            history = History.of(task, one_round)
            return self._score(history, self._learner(task, params).beliefs(history))

        return jnp.stack(jax.vmap(score_round)(rounds))

    def penalties(
        self, task: GridTask, ranges: Float[Array, "components"]
    ) -> Float[Array, "components"]:
        """In nats, for each unit of each slope."""
        return self.l1 * fitting.LOWEST_TEMPERATURE * ranges

    def fit(self, task: GridTask, rounds: Rounds) -> Fit:
        return fitting.fit(self, task, rounds)

    def intervals(self, task: GridTask, rounds: Rounds, fit: Parameters) -> dict[str, Any]:
        return profile_intervals(self, task, rounds, fit)

    def derived(self, fits: pd.DataFrame) -> pd.DataFrame:
        return with_weights(fits)

    @property
    def functions(self) -> dict[str, Component]:
        found = COMPONENTS | {"local": LOCAL_READINGS[self.local]}
        found |= {each.name: each for each in self.custom}
        return found | (
            {"uncertainty": uncertainty_as_variance} if self.uncertainty == "variance" else {}
        )

    def _score(self, history: History, belief: Belief) -> list[Scores]:
        return [self.functions[name](history, belief) for name in self.components]
