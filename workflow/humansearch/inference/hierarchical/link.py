"""From a person's latent values to the general model's parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, ArrayLike, Float

from humansearch.tasks.rounds import Block

# Stretches the length-scale's latent value until the weights' priors suit it too.
SCALE_STRETCH = 12.0
# A length-scale on a bound starts this far inside it.
INSIDE = 0.1


@jax.tree_util.register_static
@dataclass(frozen=True)
class Link:
    """The latents are one for each θ, then one for the length-scale if it has `scale_bounds`.

    Unless θ is `signed`, a negative latent stands for a θ of exactly zero. The population model
    applies that floor; here θ is its latent.
    """

    components: tuple[str, ...]
    signed: bool
    scale_bounds: tuple[float, float] | None = None

    @classmethod
    def of(cls, spec: Mapping[str, Any]) -> "Link":
        search = spec["scale_search"]
        bounds = (float(search["lowest"]), float(search["highest"]))
        free = spec["free_length_scale"]
        return cls(tuple(spec["components"]), spec["signed_weights"], bounds if free else None)

    @property
    def names(self) -> tuple[str, ...]:
        return self.components + (("length_scale",) if self.scale_bounds else ())

    @property
    def floored(self) -> tuple[bool, ...]:
        return tuple(name in self.components and not self.signed for name in self.names)

    def theta(self, latents: Float[ArrayLike, "*any latents"]) -> Float[Array, "*any components"]:
        return jnp.asarray(latents)[..., : len(self.components)]

    def scale_place(self, latents: Float[ArrayLike, "*any latents"]) -> Float[Array, "*any"]:
        """Where the log length-scale lies between its bounds, from 0 to 1."""
        return (1 + jnp.tanh(jnp.asarray(latents)[..., -1] / SCALE_STRETCH)) / 2

    def parameters(self, latents: Float[ArrayLike, "*any latents"]) -> Float[Array, "*any latents"]:
        """θ, floored, and then the length-scale in tiles."""
        theta = self.theta(latents) if self.signed else jnp.maximum(self.theta(latents), 0)
        if self.scale_bounds is None:
            return theta
        lowest, highest = self.scale_bounds
        scale = lowest * (highest / lowest) ** self.scale_place(latents)
        return jnp.concatenate([theta, scale[..., None]], axis=-1)

    def latents(
        self, parameters: Float[np.ndarray, "people latents"]
    ) -> Float[np.ndarray, "people latents"]:
        """The inverse of `parameters`, away from the bounds."""
        theta = parameters[:, : len(self.components)]
        if self.scale_bounds is None:
            return theta
        lowest, highest = self.scale_bounds
        place = np.log(parameters[:, -1] / lowest) / np.log(highest / lowest)
        inside = np.clip(2 * place - 1, INSIDE - 1, 1 - INSIDE)
        return np.column_stack([theta, SCALE_STRETCH * np.arctanh(inside)])

    def records(
        self,
        parameters: Float[np.ndarray, "people latents"],
        ranges: Float[np.ndarray, "components"],
        blocks: Sequence[Block],
        length_scales: Mapping[str, float],
    ) -> list[dict[str, Any]]:
        """As rows of a fits table, which the likelihood and the agents both take."""
        names = [f"theta_{name}" if name in self.components else name for name in self.names]
        shared: dict[str, Any] = {
            f"range_{name}": each for name, each in zip(self.components, ranges, strict=True)
        }
        return [
            dict(shared, length_scale=float(length_scales[block.condition]))
            | dict(zip(names, own, strict=True))
            for block, own in zip(blocks, parameters, strict=True)
        ]
