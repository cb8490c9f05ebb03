"""Does pooling predict a person's unseen round better than their own fit does?"""

import numpy as np
import pandas as pd
from tqdm import trange

from humansearch.errors import StudyError
from humansearch.inference.hierarchical.pool import Pool
from humansearch.seeds import generator

DRAWS = 500


def cross_validate(pool: Pool) -> pd.DataFrame:
    """Everybody's first round is held out, then everybody's second, and so on.

    Both sides predict from one point, so that pooling gains nothing from averaging over draws.
    """
    lengths = np.array([len(block.round_numbers) for block in pool.blocks])
    if lengths.min() < 2:
        raise StudyError(
            f"Participant {pool.participants[lengths.argmin()]} has one round. "
            "Cross-validation needs at least two."
        )
    folds = []
    for place in trange(lengths.max(), desc="held-out rounds", delay=10, mininterval=10):
        training, rng = pool.without_round(place), generator(pool.settings.seed, f"fold {place}")
        guide = training.approximate(rng)
        pooled = np.asarray(pool.link.parameters(guide.draw(DRAWS, rng).latents)).mean(axis=0)
        scored = np.flatnonzero(lengths > place).tolist()
        blocks = [pool.blocks[person].scoring([place]) for person in scored]
        fold = {
            "participant": [block.participant for block in blocks],
            "round": [block.round_numbers[place] for block in blocks],
            "condition": [block.condition for block in blocks],
            "n_choices": [block.rounds.chosen.sum() for block in blocks],
        }
        for column, parameters in (("pooled_nll", pooled), ("separate_nll", training.separate)):
            records = pool.records(parameters)
            fold[column] = list(pool.estimator.losses(blocks, [records[each] for each in scored]))
        folds.append(pd.DataFrame(fold).assign(converged=guide.converged))
    return pd.concat(folds, ignore_index=True)
