"""Our cross-validation against the parameters that Wu et al. published for each fold."""

import numpy as np
import pandas as pd

from humansearch.inference.fit import Estimator
from humansearch.inference.folds import split

REACHED_WITHIN = 0.01


def at_published_parameters(
    estimator: Estimator, trials: pd.DataFrame, published: pd.DataFrame
) -> pd.DataFrame:
    """One model's published folds, with the losses that our likelihood gives them.

    `trials` must hold all the finishers in order, since the authors number them by position.
    """
    found = split(
        estimator.task.blocks(trials, split_by=["horizon"]), "each", drop_held_out_round=True
    )
    training, held_out = [fold.training for fold in found], [fold.held_out for fold in found]
    folds = pd.DataFrame(
        [(b.participant, b.round_numbers[0], int(b.rounds.chosen.sum())) for b in held_out],
        columns=["participant", "round", "horizon"],
    )
    folds["finisher"] = folds["participant"].factorize()[0] + 1
    folds["held_out"] = folds.groupby(["finisher", "horizon"]).cumcount() + 1
    folds = folds.merge(published, how="left", validate="1:1")
    logs = folds[["log_length_scale", "log_beta", "log_tau"]]
    values = logs.map(np.exp).set_axis(["length_scale", "beta", "temperature"], axis="columns")
    parameters = values.to_dict("records")
    return folds.assign(
        recomputed_nll=estimator.losses(held_out, parameters),
        published_training_nll=estimator.losses(training, parameters),
    )


def summarise(folds: pd.DataFrame) -> pd.DataFrame:
    """`folds` joins `at_published_parameters` with our own `training_nll`."""
    excess = folds["training_nll"] - folds["published_training_nll"]
    table = folds.assign(
        error=(folds["recomputed_nll"] - folds["nll"]).abs(),
        excess=excess,
        reached=excess <= REACHED_WITHIN,
        beaten=excess < -REACHED_WITHIN,
    )
    return table.groupby("model", as_index=False).agg(
        folds=("excess", "size"),
        largest_held_out_error=("error", "max"),
        share_reached=("reached", "mean"),
        share_beaten=("beaten", "mean"),
        mean_excess_nll=("excess", "mean"),
        worst_excess_nll=("excess", "max"),
    )
