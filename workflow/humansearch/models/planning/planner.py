"""The structure learner's values and choices, for any number of states."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from jaxtyping import Bool, Float
from scipy.special import betainc, expit

from humansearch.models.planning import beliefs, lookahead
from humansearch.models.planning.beliefs import SWAPPED, States

LANES = 16
# A value moves by at most |Δφ| / (1 - discount), so clipping log odds here costs under 1e-11.
SATURATED = 30.0
# Values this close are a tie.
TIE = 1e-9
# The rates at which the bound on regret is summed.
RATES = np.linspace(0, 1, 41)


def preference(values: Float[Any, "*states 2"]) -> Float[np.ndarray, "*states"]:
    """The probability that a greedy chooser pulls arm 1: 1, 0, or a half at a tie."""
    lead = values[..., 0] - values[..., 1]
    return (1.0 + (lead > TIE) - (lead < -TIE)) / 2


@dataclass(frozen=True)
class Planner:
    horizon: int
    discount: float

    def values(
        self,
        states: States,
        advance: Callable[[int], object] = lambda count: None,
        precision: type = float,
    ) -> Float[np.ndarray, "states 2"]:
        """Each distinct state is planned once, and so is its mirror image. `advance` is told how
        many more states are done."""
        counts = states.counts
        swap = _mirrored(counts)[:, None]
        log_odds = states.log_odds.clip(-SATURATED, SATURATED)
        rows = np.column_stack([np.where(swap, counts[:, SWAPPED], counts), log_odds])
        distinct, which, copies = np.unique(rows, axis=0, return_inverse=True, return_counts=True)
        found = np.empty((len(distinct), 2))
        for first in range(0, len(distinct), LANES):
            some = slice(first, first + LANES)
            lanes = np.resize(distinct[some], (LANES, 5)).T
            planned = lookahead.action_values(
                self.horizon, self.discount, lanes[:4], lanes[4], precision
            )
            found[some] = np.asarray(planned).T[: len(found[some])]
            advance(int(copies[some].sum()))
        return np.where(swap, found[which, ::-1], found[which])

    def choices(self, states: States, may_wait: bool = False) -> Float[np.ndarray, "states"]:
        """`preference(values(states))`, with no planning where a bound or symmetry settles it, and
        in float32 unless that leaves it too close to call. If they `may_wait`, the last states
        that would not fill a batch are masked, so long as some other gets an answer."""
        found = preference(beliefs.predicted_rates(states))
        unsettled = ~self.settled(states) & (states.counts != states.counts[:, SWAPPED]).any(axis=1)
        rows = np.flatnonzero(unsettled)
        waiting = np.zeros(len(found), bool)
        if may_wait and len(last := rows[len(rows) // LANES * LANES :]) < len(found):
            waiting[last] = True
        unsettled &= ~waiting
        rough = self.values(states.at(unsettled), precision=np.float32)
        found[unsettled] = preference(rough)
        # The most that rounding can have moved the lead.
        error = 2 * self.horizon * np.finfo(np.float32).eps * rough.sum(axis=1)
        close = np.flatnonzero(unsettled)[np.abs(rough[:, 0] - rough[:, 1]) <= error + TIE]
        if len(close):
            found[close] = preference(self.values(states.at(close)))
        return np.ma.masked_array(found, waiting) if may_wait else found

    def settled(self, states: States) -> Bool[np.ndarray, "states"]:
        """Whether staying on the better-looking arm for good beats one pull of the other, even if
        that pull were to reveal both true rates. Coupled arms teach alike, so only a doubt about
        the coupling can make up for a lead."""
        rates = beliefs.predicted_rates(states)
        lead = rates[:, 0] - rates[:, 1]
        counts = np.where(lead[:, None] < 0, states.counts[:, SWAPPED], states.counts)
        coupled, later = expit(states.log_odds), (self.discount ** np.arange(1, self.horizon)).sum()
        regret = coupled * _coupled_regret(counts) + (1 - coupled) * _independent_regret(counts)
        return np.abs(lead) > later * np.minimum(regret, 1 - coupled) + 2 * TIE


def _mirrored(counts: beliefs.Counts) -> Bool[np.ndarray, "states"]:
    successes, failures = (counts[:, :2] - counts[:, 2:]).T
    return np.where(successes == 0, failures, successes) < 0


def _coupled_regret(counts: beliefs.Counts) -> Float[np.ndarray, "states"]:
    """E max(θ₂ - θ₁, 0), where θ₂ = 1 - θ₁."""
    a, b = 1 + beliefs.pooled(counts).T
    return betainc(a, b, 0.5) - 2 * a / (a + b) * betainc(a + 1, b, 0.5)


def _independent_regret(counts: beliefs.Counts) -> Float[np.ndarray, "states"]:
    """At least E max(θ₂ - θ₁, 0), which is the integral of P(θ₁ < x) P(θ₂ > x). The first factor
    rises and the second falls, so each stretch takes both at their largest."""
    a, b, c, d = 1 + counts.T[..., None]
    return (betainc(a, b, RATES[1:]) * betainc(d, c, 1 - RATES[:-1])).mean(axis=-1)
