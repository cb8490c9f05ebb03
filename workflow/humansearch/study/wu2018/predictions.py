"""Trial-by-trial predictions of two models, for example people (thesis 5.6)."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from humansearch.analysis.comparison import Tables, held_out_r2
from humansearch.inference.fit import Estimator


def typical_winners(r2: pd.DataFrame) -> Iterator[tuple[str, str]]:
    """For each of two models: of the people it predicts better, the one with the median lead."""
    for model in r2:
        lead = r2[model] - r2.drop(columns=model).max(axis="columns")
        ahead = lead[lead > 0].sort_values(kind="stable")
        if not ahead.empty:
            yield model, ahead.index[(len(ahead) - 1) // 2]


def example_predictions(
    estimators: Mapping[str, Estimator], trials: pd.DataFrame, fits: Tables, crossval: Tables
) -> pd.DataFrame:
    """Each tile's probability at each choice of the examples' first rounds, in each condition."""
    r2 = held_out_r2(crossval)
    parts = []
    for condition, group in trials.groupby("condition"):
        for favoured, participant in typical_winners(r2.loc[group["participant"].unique()]):
            played = group[group["participant"] == participant]
            first_round = played[played["round"] == played["round"].min()]
            for model, estimator in estimators.items():
                (block,), task = estimator.task.blocks(first_round), estimator.task
                (parameters,) = estimator.stored(fits[model], [block])
                log_p = estimator.log_probabilities(block, parameters)[0, : len(first_round)]
                tiles = pd.DataFrame(np.ndindex(task.layout), columns=["x", "y"])
                table = first_round[["participant", "round", "trial"]].merge(tiles, how="cross")
                parts.append(
                    table.assign(
                        condition=condition,
                        favoured=favoured,
                        model=model,
                        probability=np.exp(log_p).ravel(),
                    )
                )
    return pd.concat(parts)
