"""What a fitted model held about each chosen option, just before it was chosen."""

import jax.numpy as jnp
import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.inference.fit import Estimator
from humansearch.models.full import FullModel
from humansearch.models.interface import Parameters
from humansearch.models.likelihood import choice_losses
from humansearch.tasks.data import TaskData
from humansearch.tasks.rounds import Rounds, in_order_of
from humansearch.tasks.task import Task


def regressors(estimator: Estimator, data: TaskData, fits: pd.DataFrame) -> pd.DataFrame:
    """The trials that are choices, with the model's beliefs. Its `mean` and its
    `uncertainty`, an SD, are put in the units of the rewards."""
    blocks = data.blocks
    found = estimator.each(_values, blocks, estimator.stored(fits, blocks))
    columns = {
        name: np.concatenate(
            [values[name][block.rounds.chosen] for values, block in zip(found, blocks, strict=True)]
        )
        for name in found[0]
    }
    chosen = np.concatenate([block.rounds.chosen[block.rounds.observed] for block in blocks])
    return in_order_of(blocks, data.trials)[chosen].reset_index(drop=True).assign(**columns)


def _values(
    model: FullModel, task: Task, rounds: Rounds, fit: Parameters
) -> dict[str, Float[Array, "rounds entries"]]:
    values = model.all_beliefs(task, fit, rounds)
    if "uncertainty" in values:
        values["uncertainty"] *= task.units[1]
    if "mean" in values:
        values["mean"] = task.unscaled(values["mean"])
        values["prediction_error"] = rounds.rewards - values["mean"]
    return values | {"choice_probability": jnp.exp(-choice_losses(model, task, fit, rounds))}
