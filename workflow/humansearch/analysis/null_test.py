"""Do clusters appear where there are none? One continuous population, fitted and clustered."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from tqdm import trange

from humansearch.analysis.clusters import features_of
from humansearch.analysis.types import TypeSearch
from humansearch.inference.fit import Estimator
from humansearch.inference.recover import twins
from humansearch.inference.simulate import Simulator
from humansearch.seeds import generator
from humansearch.tasks.rounds import Block


def null_test(
    estimator: Estimator,
    simulator: Simulator,
    search: TypeSearch,
    fits: pd.DataFrame,
    blocks: Sequence[Block],
    populations: int,
    draw: Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame],
) -> pd.DataFrame:
    """K by BIC for the sample, and for each population's true weights and its fitted ones.

    `draw` gives the people of `fits` new parameters, with which agents then play their `blocks`.
    """

    def count_clusters(table: pd.DataFrame) -> dict[str, float]:
        features = features_of(table)
        bic = search.criteria(features, silhouette=False).set_index("k")["bic"]
        zeros = (features == 0).to_numpy().mean()
        return {"k": bic.idxmin(), "bic_gain": bic[1] - bic.min(), "zero_share": zeros}

    fits = fits[~fits["random"]]
    by_id = {block.participant: block for block in blocks}
    blocks = [by_id[participant] for participant in fits["participant"]]
    rows = [{"population": 0, "weights": "sample"} | count_clusters(fits)]
    for number in trange(1, populations + 1, desc="null test", delay=10, mininterval=10):
        stage = f"null population {number}"
        truth = draw(fits, generator(simulator.seed, stage))
        fitted = twins(estimator, simulator, blocks, truth, stage).fits
        for weights, table in (("true", truth), ("fitted", fitted)):
            rows.append({"population": number, "weights": weights} | count_clusters(table))
    return pd.DataFrame(rows)
