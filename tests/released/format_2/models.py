import jax.numpy as jnp

from humansearch import Parameter, UcbModel


class Climber:
    """Keeps near the best tile so far, and prefers tiles that it has not seen."""

    parameters = {"pull": Parameter(0.01, 10, "log"), "novelty": Parameter(-5, 5)}

    def init(self, task, params):
        return jnp.full(task.n_options, -jnp.inf)  # each tile's reward, once it is seen

    def logits(self, task, params, rewards):
        unseen = jnp.isinf(rewards)
        distance = jnp.asarray(task.euclidean_distances())[jnp.argmax(rewards)]
        return params["novelty"] * unseen - params["pull"] * distance * ~unseen.all()

    def update(self, task, params, rewards, option, reward):
        return rewards.at[option].set(reward)


class Delta:
    """Moves the chosen arm's value towards its reward."""

    parameters = {"rate": Parameter(0, 1, "logit"), "gain": Parameter(0.1, 100, "log")}

    def init(self, task, params):
        return jnp.zeros(task.n_options)

    def logits(self, task, params, values):
        return params["gain"] * values

    def update(self, task, params, values, option, reward):
        return values.at[option].add(params["rate"] * (reward - values[option]))

    def beliefs(self, task, params, values):
        return {"mean": values}


def exponential(dx, dy, length_scale):
    return jnp.exp(-jnp.hypot(dx, dy) / length_scale)


rough_ucb = UcbModel(kernel=exponential, local=True)
