"""What makes GP-UCB search locally, and what its bonus adds (thesis 5.5 to 5.7)."""

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.comparison import Tables, held_out_r2
from humansearch.analysis.measure import Measure, resting_on, under
from humansearch.inference.fit import Estimator
from humansearch.tasks.grid.task import GridTask

PLAIN, LOCAL, NO_BONUS = "gp_ucb", "gp_ucb_local", "gp_mean_local"


def nearby_shares(estimator: Estimator, trials: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """For each person, how much lies within one step of the previous tile: of their own choices,
    of the model's probability, and of the model's likeliest tiles."""
    within_a_step = GridTask(*estimator.task.layout).manhattan_distances() <= 1
    blocks, rows = estimator.task.blocks(trials), {}
    for block, fit in zip(blocks, estimator.stored(fits, blocks), strict=True):
        tiles, chosen = np.asarray(block.rounds.options), np.asarray(block.rounds.chosen)[:, 1:]
        log_p = estimator.log_probabilities(block, fit)[:, 1:][chosen]
        near, picked = within_a_step[tiles[:, :-1][chosen]], tiles[:, 1:][chosen]
        # Tiles that tie for likeliest share the credit.
        top = np.isclose(log_p, log_p.max(axis=1, keepdims=True), rtol=0, atol=1e-9)
        rows[block.participant] = {
            "chosen": near[np.arange(len(picked)), picked].mean(),
            "probability": (np.exp(log_p) * near).sum(axis=1).mean(),
            "likeliest": ((top & near).sum(axis=1) / top.sum(axis=1)).mean(),
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def measures(nearby: Tables, fits: Tables, crossval: Tables) -> dict[str, Measure]:
    plain, local, r2 = nearby[PLAIN], nearby[LOCAL], held_out_r2(crossval)
    found = {
        "nearby.people": statistics.mean(plain["chosen"]),
        f"nearby.{PLAIN}": statistics.mean(plain["probability"]),
        f"nearby.{LOCAL}": statistics.mean(local["probability"]),
        "nearby_unexplained": statistics.paired_t(plain["chosen"] - plain["probability"]),
        "predicts_nearby": statistics.mean(local["likeliest"]),
        "bonus_gain": statistics.paired_t(r2[LOCAL] - r2[NO_BONUS], r2[LOCAL]),
    }
    by_probability = {"predicts_nearby": found[f"nearby.{LOCAL}"]}
    found |= under("Predictions read as probabilities", by_probability)
    return resting_on(found, *fits.values(), *crossval.values())
