"""The general model with its L1 penalty on the unscaled slopes, and rewards in points.

Thesis 5.3 rescales the scores, and 5.4 the fitted parameters. If a fit came first, the penalty
would hardly touch the reward's slope. No verdict rests on these fits.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import jax.numpy as jnp
import pandas as pd
from jaxtyping import Array, Float

from humansearch.analysis import statistics
from humansearch.analysis.comparison import best_counts, by_person
from humansearch.analysis.measure import Measure, prefixed, resting_on
from humansearch.analysis.parameters import REWARD_ONLY_ABOVE
from humansearch.inference.fit import Estimator
from humansearch.inference.predict import cross_validate
from humansearch.models.general.model import GeneralModel, as_pytree
from humansearch.study.wu2018.diagnosis import FIXED, FREE, RIVAL
from humansearch.tasks.grid.task import GridTask

# An entry of `raw_slopes` in resources/chapter5_details.yaml.
Lead = Mapping[str, Any]


@as_pytree
@dataclass(frozen=True)
class RawSlopesModel(GeneralModel):
    """`l1` is in nats for each unit of a slope, whatever its score's range."""

    def penalties(
        self, task: GridTask, ranges: Float[Array, "components"]
    ) -> Float[Array, "components"]:
        powers = {"reward": 1, "uncertainty": 2 if self.uncertainty == "variance" else 1}
        return self.l1 / jnp.array([task.reward_scale ** powers.get(c, 0) for c in self.components])


def under(lead: Lead, name: str, estimator: Estimator) -> Estimator:
    """A model that the lead does not name keeps its usual penalty."""
    assert isinstance(estimator.model, GeneralModel)
    model = replace(estimator.model, local=lead.get("local", estimator.model.local))
    if name in lead["penalised"]:
        model = RawSlopesModel(**vars(replace(model, l1=float(lead["strength"]))))
    return replace(estimator, model=model, task=replace(estimator.task, **lead.get("task", {})))


def weight_measures(fits: pd.DataFrame) -> dict[str, Measure]:
    found = {}
    for suffix, group in statistics.by_condition(fits):
        weights = group["weight_reward"]
        found[f"reward_weight{suffix}"] = statistics.mean(weights)
        found[f"reward_only{suffix}"] = statistics.count(weights > REWARD_ONLY_ABOVE)
    return resting_on(found, fits)


def measures(
    lead: Lead, estimators: Mapping[str, Estimator], trials: pd.DataFrame, rival: pd.DataFrame
) -> dict[str, Measure]:
    """`rival` holds local GP-UCB's held-out rounds, which no lead changes."""
    changed = {name: under(lead, name, estimators[name]) for name in (FREE, FIXED)}
    fixed = changed[FIXED].fit_people(trials)
    found = weight_measures(fixed)
    if lead.get("contest"):
        free = changed[FREE].fit_people(trials)
        better = {f"aic_better.{FREE}": statistics.count(free["aic"] < fixed["aic"])}
        folds = {
            name: cross_validate(each, each.task.blocks(trials)) for name, each in changed.items()
        }
        best = best_counts(by_person(folds | {RIVAL: rival}, "nll"))
        found |= resting_on(better, free, fixed)
        found |= resting_on(prefixed("held_out_best", best), *folds.values(), rival)
    return prefixed(lead["name"], found)
