"""Which model wins on data that each model made."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.analysis.comparison import with_aic_winners
from humansearch.inference.fit import Estimator, stored_parameters
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import playable
from humansearch.tasks.rounds import Block


def evenly_spaced(blocks: list[Block], most: int) -> list[Block]:
    """Ids often run through the conditions in order, so the first few would not be a mix."""
    places = np.unique(np.linspace(0, len(blocks) - 1, most).round().astype(int))
    return [blocks[place] for place in places]


def cross_fit(
    estimators: Mapping[str, Estimator],
    fits: Mapping[str, pd.DataFrame],
    simulator: Simulator,
    blocks: list[Block],
) -> pd.DataFrame:
    """Each model plays with each person's own fit of it, and every model is fitted to the play."""
    played: list[Block] = []
    for name, estimator in estimators.items():
        fitted = stored_parameters(fits[name])
        parameters = [fitted[block.participant] for block in blocks]
        played += simulator.play(playable(estimator), blocks, parameters, f"recover {name}")
    generating = np.repeat(list(estimators), len(blocks))
    table = pd.concat(
        estimator.fit_table(played)[["participant", "aic", "converged"]].assign(
            generating=generating, fitted=name
        )
        for name, estimator in estimators.items()
    )
    return with_aic_winners(table)
