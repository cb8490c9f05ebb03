"""The extended model of search: the general model with signed weights, and with a power law of
distance and a few habits in place of its local component. docs/extended.md has the reasons."""

from dataclasses import dataclass, replace
from typing import Any

import jax
import jax.numpy as jnp
from jaxtyping import Array, Float

from humansearch.models.general import fit as fitting
from humansearch.models.general.components import Component
from humansearch.models.general.habits import HABITS
from humansearch.models.general.model import GeneralModel, as_pytree
from humansearch.models.interface import Fit, Parameters
from humansearch.solvers import logit
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Rounds

RIDGES = (1.0, 0.3, 0.1, 0.03)
# The nats that are not worth gaining in a fit that only judges a ridge.
NEARLY = 1e-5


@as_pytree
@dataclass(frozen=True)
class ExtendedModel(GeneralModel):
    components: tuple[str, ...] = ("reward", "uncertainty", "greedy", "novelty", *HABITS)
    noise_variance: float = 0.1
    length_scale: float | None = 1.5
    signed: bool = True

    @property
    def functions(self) -> dict[str, Component]:
        return super().functions | HABITS

    @property
    def constants(self) -> tuple[str, ...]:
        return (*super().constants, "ridge")

    @property
    def n_parameters(self) -> int:
        return len(self.parameters)

    @property
    def reported(self) -> list[str]:
        """Shares of a sum of signed weights would mix all their errors."""
        return list(self.parameters)

    @property
    def description(self) -> str:  # type: ignore[override]
        return super().description.replace(
            " (Collignon, 2019)", ", extending the model of Collignon (2019)"
        ) + (
            ", and a ridge penalty that each fit chose from "
            f"{', '.join(f'{each:g}' for each in RIDGES)} by its marginal likelihood"
        )

    def fit(self, task: GridTask, rounds: Rounds) -> Fit:
        ridge, slopes = self._likeliest_ridge(task, rounds)
        fit = fitting.fit(replace(self, ridge=ridge), task, rounds, slopes)
        fit.parameters["ridge"] = ridge
        return fit

    def intervals(self, task: GridTask, rounds: Rounds, fit: Parameters) -> dict[str, Any]:
        return GeneralModel.intervals(
            replace(self, ridge=fit.get("ridge", RIDGES[-1])), task, rounds, fit
        )

    def _likeliest_ridge(
        self, task: GridTask, rounds: Rounds
    ) -> tuple[Any, Float[Array, "components"]]:
        """A ridge is a normal prior. This is the one under which the fitted choices are most
        probable, by Laplace's approximation, so no held-out choice has a say. Also the
        slopes under it, nearly."""
        problem, ranges = fitting.problem_at(self, task, rounds, self.learner_value(task, {}))

        def surprise(last: tuple[Array, Array], ridge: Array) -> tuple[tuple, tuple]:
            own = problem._replace(ridge=jnp.full(len(ranges), ridge))
            found = logit.minimise(own, last[0], self.signed, enough=NEARLY, curvature=last[1])
            hessian = logit.hessian_at(own, logit.evaluate(own, found.slopes)[1])
            evidence = found.objective + jnp.linalg.slogdet(hessian / ridge)[1] / 2
            return (found.slopes, hessian), (evidence, found.slopes)

        ridges, zeros = jnp.array(RIDGES), jnp.zeros(len(ranges))
        surprises, slopes = jax.lax.scan(surprise, (zeros, jnp.outer(zeros, zeros)), ridges)[1]
        return ridges[jnp.argmin(surprises)], slopes[jnp.argmin(surprises)]
