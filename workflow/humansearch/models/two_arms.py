"""How Acuña & Schrater's models choose, once they are given a likelihood, which is our extension:
a softmax of gain × value + stickiness × (the arm was the last pulled), mixed with a lapse."""

from dataclasses import dataclass

import jax.numpy as jnp
import numpy as np
from jaxtyping import Array, Float
from scipy.special import expit

from humansearch.errors import StudyError
from humansearch.models.full import FullModel
from humansearch.models.interface import Parameter, Parameters
from humansearch.tasks.bandit.task import BanditTask

RULE = {
    "gain": Parameter(np.exp(-3), np.exp(7), "log"),
    "lapse": Parameter(expit(-7), expit(3), "logit"),
    "stickiness": Parameter(-5, 5),
}


@dataclass(frozen=True)
class TwoArms(FullModel):
    """`extras` holds those of "lapse" and "stickiness" that are free; the others are 0."""

    plays = BanditTask

    extras: tuple[str, ...] = ()

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {name: RULE[name] for name in ("gain", *self.extras)}

    @property
    def rule(self) -> str:
        words = {
            "stickiness": ", plus a stickiness for the arm last chosen",
            "lapse": ", and lapsed to a random choice with some probability",
        }
        extras = "".join(text for name, text in words.items() if name in self.extras)
        return f"It chose by a softmax of gain × value{extras}"

    def check(self, task: BanditTask) -> None:
        if task.arms != 2 or task.points:
            raise StudyError("Acuña & Schrater's models need two arms that pay a loss or a win.")

    def choice(
        self, params: Parameters, lead: Float[Array, "*trials"], last: Float[Array, "*trials"]
    ) -> Float[Array, "*trials 2"]:
        """Logits, from arm 1's lead in value. `last` is 1 after arm 1, -1 after arm 2, and else
        0."""
        log_odds = params["gain"] * lead
        if "stickiness" in self.extras:
            log_odds += params["stickiness"] * last
        if "lapse" in self.extras:
            # With t = tanh(log odds / 2), the probability is (1 + (1 - lapse) t) / 2.
            log_odds = 2 * jnp.arctanh((1 - params["lapse"]) * jnp.tanh(log_odds / 2))
        # Neither is above 0, so that a sure choice has a softmax too.
        return jnp.minimum(log_odds[..., None] * np.array([1, -1]), 0)
