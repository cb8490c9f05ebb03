"""A trial table, set up to be pooled."""

from dataclasses import replace

import numpy as np
import pandas as pd

from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.design import GroupDesign, design_of
from humansearch.inference.hierarchical.pool import Pool
from humansearch.io.levels import JOINT, as_people
from humansearch.settings.data import NO_LEVEL
from humansearch.settings.pooling import PoolSetup


def unpoolable(trials: pd.DataFrame, regressors: list[str]) -> dict[str, list[str]]:
    """The people who have no value of each regressor."""
    known = (
        trials.filter(regressors)
        .replace(NO_LEVEL, None)
        .notna()
        .groupby(trials["participant"])
        .any()
    )
    return {name: own.index[~own].tolist() for name, own in known.items() if not own.all()}


def pool_of(
    estimator: Estimator,
    settings: PoolSetup,
    units: pd.DataFrame,
    grids: pd.DataFrame | None = None,
    within: str = "",
) -> tuple[Pool, GroupDesign]:
    """Someone who lacks a regressor is left out, which the design's `left_out` records. Someone
    who lacks a level stays, with no choices at it."""
    people = as_people(units, within)
    regressors = [name for name in settings.regressors if name != within]
    if "condition" in regressors and people.groupby("participant")["condition"].nunique().max() > 1:
        regressors.remove("condition")  # on a bandit, where it is then no trait of a person
    lacking = unpoolable(people, regressors)
    kept = ~people["participant"].isin([person for own in lacking.values() for person in own])
    design = replace(design_of(people[kept], regressors, settings.references), left_out=lacking)
    blocks = estimator.task.blocks(units[kept], grids)
    if not within:
        return Pool.of(estimator, settings, blocks, design.matrix), design
    levels, by_unit = tuple(sorted(people[within].unique())), {b.participant: b for b in blocks}
    everybody, filled = people.loc[kept, "participant"].unique(), []
    for level in levels:
        for person in everybody:
            own = next(
                by_unit[unit]
                for each in (level, *levels)
                if (unit := person + JOINT + each) in by_unit
            )
            filled.append(own.counting(np.array(own.participant == person + JOINT + level)))
    return Pool.of(estimator, settings, filled, design.matrix, levels=levels), replace(
        design, within=within
    )
