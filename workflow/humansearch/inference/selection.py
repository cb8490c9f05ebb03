"""Which model wins: for each person, and by random-effects selection (Stephan et al. 2009; Rigoux
et al. 2014)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from jaxtyping import Float
from scipy import integrate, special

from humansearch.errors import StudyError

TOLERANCE = 1e-10
MOST_TURNS = 100_000
# A smaller lead is a tie: optimisers stop about this close, and it makes a model 1% likelier.
TIED_WITHIN_NATS = 0.01


class Selection(NamedTuple):
    frequency: Float[np.ndarray, "models"]  # each model's expected share of the population
    exceedance: Float[np.ndarray, "models"]  # the probability that it is the most common
    protected: Float[np.ndarray, "models"]  # the same, allowing that all may be equally common
    omnibus_risk: float  # the probability that they are


def winners(losses: pd.DataFrame) -> pd.DataFrame:
    """Whether each model (column) has the least loss, in nats. A tie counts for none of them."""
    near_best = losses.le(losses.min(axis="columns") + TIED_WITHIN_NATS, axis="index")
    return near_best.mul(near_best.sum(axis="columns") == 1, axis="index")


def select(*, log_evidence: Float[np.ndarray, "people models"]) -> Selection:
    """How common each model is, from each person's log evidence for each. It is by variational
    Bayes, from a flat Dirichlet prior on the models' frequencies."""
    if not np.isfinite(log_evidence).all():
        row = np.flatnonzero(~np.isfinite(log_evidence).all(axis=1))[0]
        raise StudyError(f"The log evidence is NaN or infinite in row {row + 1}. Check that fit.")
    prior = counts = np.ones(log_evidence.shape[1])
    for _ in range(MOST_TURNS):
        membership = special.softmax(log_evidence + special.digamma(counts), axis=1)
        previous, counts = counts, prior + membership.sum(axis=0)
        if np.abs(counts - previous).max() < TOLERANCE:
            break
    free_energy = (
        (membership * log_evidence).sum()
        + special.entr(membership).sum()
        + _log_beta(counts)
        - _log_beta(prior)
    )
    equal_frequencies = special.logsumexp(log_evidence, axis=1, b=1 / len(prior)).sum()
    risk = float(special.expit(equal_frequencies - free_energy))
    exceedance = _exceedance(counts)
    protected = exceedance * (1 - risk) + risk / len(prior)
    return Selection(counts / counts.sum(), exceedance, protected, risk)


def _log_beta(counts: Float[np.ndarray, "models"]) -> float:
    return special.gammaln(counts).sum() - special.gammaln(counts.sum())


def _exceedance(counts: Float[np.ndarray, "models"]) -> Float[np.ndarray, "models"]:
    """A Dirichlet is independent gammas, normalised. Integrating over each one's quantiles keeps
    a narrow peak from being missed in a large sample."""

    def others_below(quantile: float, model: int) -> float:
        height = special.gammaincinv(counts[model], quantile)
        return special.gammainc(np.delete(counts, model), height).prod()

    models = range(len(counts))
    return np.array([integrate.quad(others_below, 0, 1, (m,), epsabs=1e-7)[0] for m in models])
