"""Optimisers and batching, which know nothing of any model."""

import jax

# A repeated click breaks a float32 Cholesky factor, and two arms can differ in the sixth digit.
jax.config.update("jax_enable_x64", True)
