"""An extension: the bandit models compared by likelihood, and their parameters pooled."""

from collections.abc import Mapping, Sequence
from typing import Any

import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.inference import intervals as bandit_intervals
from humansearch.inference.fit import stored_parameters
from humansearch.inference.hierarchical.autodiff import parameters_of, pool
from humansearch.models.likelihood import Parameters, choice_losses
from humansearch.models.planners import BanditModel
from humansearch.models.planning import beliefs
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.tracking import states_of, value_columns
from humansearch.models.reinforcement import Q_LEARNING
from humansearch.models.search import TWO_ARMS, bandit_blocks, bandit_estimator
from humansearch.solvers.batching import map_in_chunks
from humansearch.tasks.rounds import Block, Rounds

Settings = Mapping[str, Any]


def model_of(spec: Settings) -> BanditModel:
    return BanditModel(spec["values"] == Q_LEARNING, tuple(spec["extras"]))


def _prepared(values: pd.DataFrame, spec: Settings) -> tuple[BanditModel, list[Block]]:
    model = model_of(spec)
    return model, bandit_blocks(values, () if model.learns else value_columns(spec["values"]))


def fit(values: pd.DataFrame, spec: Settings, folds: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The fits and the held-out scores. Fold k holds every `folds`-th task, from the k-th on.
    Someone with one task has no folds."""
    model, blocks = _prepared(values, spec)
    estimator, training, held_out, numbers = bandit_estimator(model, spec["values"]), [], [], []
    for block in blocks:
        places = range(len(block.round_numbers))
        for fold in range(min(folds, len(places)) if len(places) > 1 else 0):
            training.append(block.masked([place for place in places if place % folds != fold]))
            held_out.append(block.masked(places[fold::folds]))
            numbers.append(fold + 1)
    fits = estimator.fit_table(blocks).drop(columns="condition")
    if not training:
        return fits, fits.head(0)
    scores = estimator.predict(training, held_out).drop(columns="condition")
    return fits, scores.rename(columns={"round": "fold"}).assign(fold=numbers)


def intervals(values: pd.DataFrame, spec: Settings, fits: pd.DataFrame) -> pd.DataFrame:
    (model, blocks), stored = _prepared(values, spec), stored_parameters(fits)
    return bandit_intervals.intervals(model, blocks, [stored[b.participant] for b in blocks])


def regressors(values: pd.DataFrame, spec: Settings, fits: pd.DataFrame) -> pd.DataFrame:
    """Adds the chosen arm's mean and SD under the structure learner's belief, and the
    probability of the choice under the person's fit."""
    (model, blocks), stored = _prepared(values, spec), stored_parameters(fits)
    cases = [(stored[block.participant], block.rounds) for block in blocks]
    losses = map_in_chunks(_losses, (model,), cases, "regressors")
    made = np.concatenate([own[b.rounds.chosen] for own, b in zip(losses, blocks, strict=True)])
    states, chosen = states_of(values), (np.arange(len(values)), values["arm"] - 1)
    mean = beliefs.predicted_rates(states)[chosen]
    # The second moment of a rate is the chance of two wins in a row.
    won = states.counts + np.eye(4, dtype=int)[2 * chosen[1]]
    shift = beliefs.coupling_evidence(won) - beliefs.coupling_evidence(states.counts)
    again = beliefs.predicted_rates(States(won, states.log_odds + shift))[chosen]
    return values.assign(
        mean=mean,
        uncertainty=np.sqrt(mean * (again - mean)),
        prediction_error=values["reward"] - mean,
        choice_probability=np.exp(-made),
    )


def _losses(model: BanditModel, fit: Parameters, rounds: Rounds) -> Float[Array, "rounds entries"]:
    return choice_losses(model, TWO_ARMS, fit, rounds)


def pooled(
    values: pd.DataFrame, spec: Settings, settings: Settings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each parameter of the population's median person, and of each person."""
    model, blocks = _prepared(values, spec)
    draws, method, reliable = pool(model, blocks, settings)
    population = _intervals(model, np.asarray(draws.population.centres), ["median person"])
    people = _intervals(model, draws.latents, [block.participant for block in blocks])
    notes = {"method": method, "reliable": reliable}
    return population.drop(columns="participant").assign(**notes), people.assign(**notes)


def _intervals(model: BanditModel, latents: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    parts = []
    for name, draws in parameters_of(model, jnp.moveaxis(latents, -1, 0)).items():
        median, low, high = np.quantile(draws, [0.5, 0.025, 0.975], axis=0)
        columns = {"parameter": name, "median": median, "low": low, "high": high}
        parts.append(pd.DataFrame({"participant": names} | columns))
    return pd.concat(parts)
