"""What makes GP-UCB search locally, and what its bonus adds (thesis 5.5 to 5.7)."""

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.comparison import Tables, held_out_r2
from humansearch.analysis.measure import Measure, resting_on, under
from humansearch.inference.fit import Estimator, stored_parameters
from humansearch.tasks.rounds import to_blocks

PLAIN, LOCAL, NO_BONUS = "gp_ucb", "gp_ucb_local", "gp_mean_local"


def nearby_shares(estimator: Estimator, trials: pd.DataFrame, fits: pd.DataFrame) -> pd.DataFrame:
    """For each person, how much lies within one step of the previous tile: of their own choices,
    of the model's probability, and of the model's likeliest tiles."""
    within_a_step = estimator.task.manhattan_distances() <= 1
    stored, rows = stored_parameters(fits), {}
    for block in to_blocks(trials, estimator.task.height):
        tiles, chosen = np.asarray(block.rounds.tiles), np.asarray(block.rounds.chosen)[:, 1:]
        log_p = estimator.log_probabilities(block, stored[block.participant])[:, 1:][chosen]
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
