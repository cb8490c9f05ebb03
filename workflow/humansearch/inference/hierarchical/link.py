"""From a person's latent values to a model's parameters."""

from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float

from humansearch.models.interface import BOUND, Model, Parameter, Parameters

# A parameter on a bound starts this far inside it.
INSIDE = 0.1


@jax.tree_util.register_static
@dataclass(frozen=True)
class Link:
    """A parameter with no upper bound is its own latent: a θ, which come first. Any other lies
    between its bounds by the tanh of its latent over `stretch`.

    For a weight, a negative latent stands for exactly zero.
    """

    declared: tuple[tuple[str, Parameter], ...]
    stretch: float

    @classmethod
    def of(cls, model: Model, stretch: float) -> "Link":
        return cls(tuple(model.parameters.items()), stretch)

    @property
    def columns(self) -> list[str]:
        return [name for name, _ in self.declared]

    @property
    def components(self) -> tuple[str, ...]:
        return tuple(
            name.removeprefix("theta_") for name, each in self.declared if each.high == np.inf
        )

    @property
    def names(self) -> tuple[str, ...]:
        """Of the latents."""
        return (*self.components, *self.columns[len(self.components) :])

    @property
    def nonnegative(self) -> tuple[bool, ...]:
        """Which latents are bounded at zero."""
        return tuple(each.scale == "weight" for _, each in self.declared)

    def place(self, latents: Float[ArrayLike, "*any"]) -> Float[Array, "*any"]:
        """From -1 to 1."""
        return jnp.tanh(jnp.asarray(latents) / self.stretch)

    def signed_parameters(
        self, latents: Float[ArrayLike, "*any latents"]
    ) -> Float[Array, "*any latents"]:
        """As the likelihood takes them, since the population model applies the bounds at zero."""
        values = []
        for index, (_, each) in enumerate(self.declared):
            latent = jnp.asarray(latents)[..., index]
            if each.high == np.inf:
                values.append(latent)
            elif each.scale == "weight":
                values.append(each.high * self.place(latent))
            else:
                values.append(each.at(BOUND * self.place(latent)))
        return jnp.stack(values, axis=-1)

    @jax.jit
    def parameters(self, latents: Float[ArrayLike, "*any latents"]) -> Float[Array, "*any latents"]:
        """The model's parameters at these latents."""
        return self.signed_parameters(
            jnp.where(np.array(self.nonnegative), jnp.maximum(latents, 0), latents)
        )

    def latents(
        self, parameters: Float[np.ndarray, "people latents"]
    ) -> Float[np.ndarray, "people latents"]:
        """The inverse of `parameters`, away from the bounds."""
        latents = parameters.copy()
        for column, (_, each) in zip(latents.T, self.declared, strict=True):
            if each.high < np.inf:
                is_weight = each.scale == "weight"
                place = column / each.high if is_weight else each.coordinate_of(column) / BOUND
                column[:] = self.stretch * np.arctanh(np.clip(place, INSIDE - 1, 1 - INSIDE))
        return latents

    def records(
        self, parameters: Float[ArrayLike, "people latents"], ranges: Float[ArrayLike, "components"]
    ) -> list[Parameters]:
        """As rows of a fits table, which the likelihood and the agents both take."""
        names = [f"range_{name}" for name in self.components]
        shared = dict(zip(names, np.asarray(ranges), strict=True))
        rows = np.asarray(parameters)
        return [shared | dict(zip(self.columns, row, strict=True)) for row in rows]
