"""Agents of known strategy, and what the general model makes of them (thesis 3.4)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import jax
import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.models.general.model import GeneralModel
from humansearch.models.interface import Parameters
from humansearch.study.strategies.maps import map_table
from humansearch.study.strategies.settings import SpecialCase
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block, Rounds

# The choice that Figures 3.11, 3.12 and 3.16 show.
SHOWN_CHOICE = 15


def slopes_of(agent: SpecialCase, task: GridTask) -> dict[Any, float]:
    """ε-greedy is the greedy component alone, with 1 − ε of the probability on the best tile."""
    if not agent.epsilon:
        return agent.slopes
    return {"greedy": np.log((1 - agent.epsilon) / agent.epsilon * (task.n_tiles - 1))}


def play_as(
    name: str,
    slopes: Mapping[str, float],
    simulator: Simulator,
    general: GeneralModel,
    blocks: Sequence[Block],
) -> list[Block]:
    """These agents weigh raw scores."""
    theta = {f"theta_{component}": slope for component, slope in slopes.items()}
    model = replace(general, components=tuple(slopes), free_length_scale=False)
    return simulator.play(model, blocks, [theta] * len(blocks), f"agent {name}")


def on_best_tile(
    estimator: Estimator, blocks: Sequence[Block], fits: Sequence[Parameters]
) -> list[float]:
    """The mean probability that each fit gives to the best tile so far, once there is one."""
    return [float(each) for each in estimator.each(_on_best_tile, blocks, fits)]


def _on_best_tile(
    model: GeneralModel, task: GridTask, rounds: Rounds, fit: Parameters
) -> Float[Array, ""]:
    (best,) = GeneralModel(("greedy",)).scores(task, {}, rounds) * rounds.chosen[..., None]
    return (jax.nn.softmax(model.all_logits(task, fit, rounds)) * best).sum() / best.sum()


def choice_maps(
    name: str, model: GeneralModel, task: GridTask, block: Block, parameters: Parameters
) -> pd.DataFrame:
    """The components, their weighted sum and the probabilities, at one choice of round 1."""
    first = block.select([0]).rounds
    entry = np.flatnonzero(first.chosen[0])[:SHOWN_CHOICE][-1]
    scores = jax.jit(GeneralModel.scores)(model, task, parameters, first)[:, 0, entry]
    logits = model.slopes(parameters) @ scores
    total = sum(abs(parameters[f"theta_{component}"]) for component in model.components)
    choice = {"Weighted sum": logits / total, "Probability": jax.nn.softmax(logits)}
    components = dict(zip(map(str.capitalize, model.components), scores, strict=True))
    seen = first.options[0, :entry]
    return pd.concat(
        [
            map_table(f"{name} choice", task, choice, seen),
            map_table(f"{name} components", task, components, seen),
        ]
    )


def typical(fits: pd.DataFrame) -> pd.Series:
    """Marks the fit that is nearest the mean weights."""
    weights = fits.filter(regex="^weight_")
    distance = ((weights - weights.mean()) ** 2).sum(axis="columns", skipna=False)
    return pd.Series(fits.index == distance.fillna(np.inf).idxmin(), fits.index)
