"""The values of the paper's three Bayesian models."""

from dataclasses import dataclass

import numpy as np
from jaxtyping import Float
from scipy.special import logit

from humansearch.models.planning import beliefs
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.gittins import Gittins
from humansearch.models.planning.planner import Planner, preference
from humansearch.settings.models import Planning
from humansearch.solvers.batching import progress

STRUCTURE, GITTINS, COUPLED = BAYESIAN = ("structure", "gittins", "coupled")


@dataclass(frozen=True)
class Learners:
    planner: Planner
    gittins: Gittins
    prior_log_odds: float

    @classmethod
    def of(cls, planning: Planning) -> "Learners":
        return cls(
            Planner(planning.horizon, planning.discount),
            Gittins(planning.gittins_horizon, planning.discount),
            float(logit(planning.prior_coupling)),
        )

    def values(self, model: str, states: States) -> Float[np.ndarray, "states 2"]:
        """Each arm's value in each state, under one of the BAYESIAN models."""
        if model == GITTINS:
            return self.gittins.values(states.counts)
        if model != STRUCTURE:
            return beliefs.coupled_rates(states.counts)
        with progress(len(states.counts), "planning") as bar:
            return self.planner.values(states, bar.update)

    def choices(
        self, model: str, states: States, may_wait: bool = False
    ) -> Float[np.ndarray, "states"]:
        """The probability of pulling arm 1. `may_wait` is as in `Planner.choices`."""
        if model == STRUCTURE:
            return self.planner.choices(states, may_wait)
        return preference(self.values(model, states))
