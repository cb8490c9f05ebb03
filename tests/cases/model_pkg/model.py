import jax.numpy as jnp

from humansearch import Parameter
from lab import START


class A:
    parameters = {"rate": Parameter(0, 1, "logit"), "gain": Parameter(0.1, 100, "log")}

    def init(self, task, params):
        return jnp.full(task.n_options, START)

    def logits(self, task, params, values):
        return params["gain"] * values

    def update(self, task, params, values, option, reward):
        return values.at[option].add(params["rate"] * (reward - values[option]))
