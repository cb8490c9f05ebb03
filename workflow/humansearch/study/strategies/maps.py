"""Values over a grid's tiles, as the table that a heat map is drawn from."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from jaxtyping import ArrayLike

from humansearch.tasks.grid.task import GridTask


def map_table(
    name: str, task: GridTask, panels: Mapping[str, ArrayLike], seen: ArrayLike | None = None
) -> pd.DataFrame:
    """Each of the `panels` holds a value for each tile. `seen` lists the tiles to mark."""
    tiles = pd.DataFrame(task.coordinates(), columns=["x", "y"])
    tiles["seen"] = tiles.index.isin([] if seen is None else np.asarray(seen))
    return pd.concat(
        tiles.assign(maps=name, panel=panel, value=np.asarray(values))
        for panel, values in panels.items()
    )
