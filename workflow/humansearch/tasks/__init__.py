"""The tasks: what can be chosen, what it pays, and trial tables as arrays."""

import jax

# A repeated click breaks a float32 Cholesky factor, and two arms can differ in the sixth digit.
jax.config.update("jax_enable_x64", True)
