"""Recovery: agents play people's rounds from known parameters, and models are fitted to the
play."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from humansearch.inference.fit import Estimator
from humansearch.inference.selection import winners
from humansearch.inference.simulate import Simulator
from humansearch.tasks.rounds import Block

Item = TypeVar("Item")
# From this Kendall's τ between true and fitted values, a parameter counts as recovered.
RECOVERED = 0.6


class Twins(NamedTuple):
    blocks: list[Block]
    fits: pd.DataFrame


def evenly_spaced(people: Sequence[Item], most: int) -> list[Item]:
    """Ids often run through the conditions in order, so the first few would not be a mix."""
    places = np.linspace(0, len(people) - 1, most).round().astype(int)
    return [people[place] for place in np.unique(places)]


def of_some_people(trials: pd.DataFrame, most: int) -> pd.DataFrame:
    """The trials of so many people, at all their levels."""
    people = trials["participant"]
    return trials[people.isin(evenly_spaced(people.unique(), most))]


def twins(
    estimator: Estimator,
    simulator: Simulator,
    blocks: Sequence[Block],
    truth: pd.DataFrame,
    stage: str,
) -> Twins:
    """Each participant's row of `truth` plays their rounds, and is fitted by the same model."""
    played = simulator.play(estimator.model, blocks, estimator.stored(truth, blocks), stage)
    return Twins(played, estimator.fit_table(played))


def recover(
    estimators: Mapping[str, Estimator],
    simulator: Simulator,
    blocks: Sequence[Block],
    fits: Mapping[str, pd.DataFrame],
) -> dict[str, pd.DataFrame]:
    """Each model plays from each person's own fit of it, and every model is fitted to the play.

    `parameters` pairs the first model's with those recovered, and `models` marks AIC's winners.
    """
    made = {
        name: twins(each, simulator, blocks, fits[name], f"recover {name}")
        for name, each in estimators.items()
    }
    who = simulator.task.fit_keys
    models = pd.concat(
        (agents.fits if fitted == name else estimator.fit_table(agents.blocks))[
            [*who, "aic", "converged"]
        ].assign(generating=name, fitted=fitted)
        for fitted, estimator in estimators.items()
        for name, agents in made.items()
    )
    keys = ["generating", *who]
    best = winners(models.pivot(index=keys, columns="fitted", values="aic") / 2)
    (name, first), *_ = estimators.items()
    truth, found = (
        first.model.derived(table).melt(who, first.model.reported, "parameter", side)
        for table, side in ((fits[name], "generating"), (made[name].fits, "recovered"))
    )
    return {
        "parameters": truth.merge(found),
        "models": models.join(best.stack().rename("best"), on=[*keys, "fitted"]),
    }
