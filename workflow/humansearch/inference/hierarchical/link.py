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
    def floored(self) -> tuple[bool, ...]:
        return tuple(each.scale == "weight" for _, each in self.declared)

    def place(self, latents: Float[ArrayLike, "*any"]) -> Float[Array, "*any"]:
        """From -1 to 1."""
        return jnp.tanh(jnp.asarray(latents) / self.stretch)

    def unfloored(self, latents: Float[ArrayLike, "*any latents"]) -> Float[Array, "*any latents"]:
        """As the likelihood takes them, since the population model applies the floors."""
        values = []
        for index, (_, each) in enumerate(self.declared):
            own = jnp.asarray(latents)[..., index]
            if each.high < np.inf:
                own = (
                    each.high * self.place(own)
                    if each.scale == "weight"
                    else each.at(BOUND * self.place(own))
                )
            values.append(own)
        return jnp.stack(values, axis=-1)

    @jax.jit
    def parameters(self, latents: Float[ArrayLike, "*any latents"]) -> Float[Array, "*any latents"]:
        return self.unfloored(jnp.where(np.array(self.floored), jnp.maximum(latents, 0), latents))

    def latents(
        self, parameters: Float[np.ndarray, "people latents"]
    ) -> Float[np.ndarray, "people latents"]:
        """The inverse of `parameters`, away from the bounds."""
        latents = parameters.copy()
        for own, (_, each) in zip(latents.T, self.declared, strict=True):
            if each.high < np.inf:
                place = (
                    own / each.high if each.scale == "weight" else each.coordinate_of(own) / BOUND
                )
                own[:] = self.stretch * np.arctanh(np.clip(place, INSIDE - 1, 1 - INSIDE))
        return latents

    def records(
        self, parameters: Float[ArrayLike, "people latents"], ranges: Float[ArrayLike, "components"]
    ) -> list[Parameters]:
        """As rows of a fits table, which the likelihood and the agents both take."""
        shared = {
            f"range_{name}": each
            for name, each in zip(self.components, np.asarray(ranges), strict=True)
        }
        return [
            shared | dict(zip(self.columns, own, strict=True)) for own in np.asarray(parameters)
        ]
