"""Profile-likelihood intervals. Unlike a standard error, they hold at a bound, and for someone
whose choices set no upper limit."""

from collections.abc import Mapping

import pandas as pd
from jaxtyping import Array

from humansearch.inference.fit import Estimator
from humansearch.models.full import FullModel
from humansearch.models.interface import Parameters
from humansearch.tasks.data import TaskData
from humansearch.tasks.rounds import Rounds
from humansearch.tasks.task import Task


def intervals(estimator: Estimator, data: TaskData, fits: pd.DataFrame) -> pd.DataFrame:
    """A row for each block and parameter, with the 95% interval around its value in `fits`."""
    blocks = data.blocks
    stored = estimator.stored(fits, blocks)
    rows = [
        (*block.who, name, fit[name], *map(float, ends[name]))
        for block, fit, ends in zip(
            blocks, stored, estimator.each(_ends, blocks, stored), strict=True
        )
        for name in estimator.model.parameters
    ]
    columns = [*estimator.task.fit_keys, "parameter", "estimate", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def _ends(model: FullModel, task: Task, rounds: Rounds, fit: Parameters) -> Mapping[str, Array]:
    return model.intervals(task, rounds, fit)
