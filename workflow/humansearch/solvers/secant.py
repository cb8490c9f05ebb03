"""The BFGS correction of a curvature matrix."""

import jax.numpy as jnp
from jaxtyping import Array, Float


def secant_update(
    curvature: Float[Array, "dimensions dimensions"],
    move: Float[Array, "dimensions"],
    gradient_change: Float[Array, "dimensions"],
) -> Float[Array, "dimensions dimensions"]:
    """Agrees with the change seen along `move`, and stays positive semi-definite."""
    predicted = curvature @ move
    correction = jnp.outer(gradient_change, gradient_change) / (move @ gradient_change)
    correction -= jnp.outer(predicted, predicted) / (move @ predicted)
    usable = jnp.minimum(move @ gradient_change, move @ predicted) > 1e-12
    return curvature + jnp.where(usable, correction, 0.0)
