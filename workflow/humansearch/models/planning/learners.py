"""The paper's three Bayesian models, behind one interface."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from jaxtyping import Float
from scipy.special import logit

from humansearch.models.planning import beliefs
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.gittins import Gittins
from humansearch.models.planning.planner import Planner, preference

STRUCTURE, GITTINS, COUPLED = BAYESIAN = ("structure", "gittins", "coupled")


@dataclass(frozen=True)
class Learners:
    planner: Planner
    gittins: Gittins
    prior_log_odds: float

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Learners":
        discount = float(settings["discount"])
        return cls(
            Planner(settings["horizon"], discount),
            Gittins(settings["gittins_horizon"], discount),
            float(logit(settings["prior_coupling"])),
        )

    def fixed_values(self, model: str, states: States) -> Float[np.ndarray, "states 2"]:
        values = {GITTINS: self.gittins.values, COUPLED: beliefs.coupled_rates}
        return values[model](states.counts)

    def values(self, model: str, states: States) -> Float[np.ndarray, "states 2"]:
        return (
            self.planner.values(states) if model == STRUCTURE else self.fixed_values(model, states)
        )

    def choices(self, model: str, states: States) -> Float[np.ndarray, "states"]:
        """The probability of pulling arm 1."""
        if model == STRUCTURE:
            return self.planner.choices(states)
        return preference(self.fixed_values(model, states))
