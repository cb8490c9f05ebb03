"""A simulated cohort of the thesis's design. It tests the method, and says nothing about people."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from jaxtyping import Array, Float

from humansearch.inference.simulate import Simulator
from humansearch.models.general.model import GeneralModel
from humansearch.models.likelihood import score_ranges
from humansearch.seeds import generator
from humansearch.settings.setups import World
from humansearch.solvers.batching import map_in_chunks
from humansearch.study.strategies.settings import Cohort
from humansearch.tasks.grid.landscapes import peak_grids
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Rounds

RANDOM_PLAYERS = 32


def simulate_cohort(
    model: GeneralModel, world: World, design: Cohort, most: int | None
) -> dict[str, pd.DataFrame]:
    """The `trials`, the `grids`, and the `truth`: each agent's type and parameters."""
    seed, task = world.seed, GridTask.of(world)
    people = roster(design.experiments, seed)
    if most:
        people = people.groupby("condition").head(most)
    rounds = people.merge(pd.DataFrame({"round": range(1, design.rounds + 1)}), how="cross")
    rewards = [
        peak_grids(task, design.rounds, generator(seed, "grids", participant), **dict(design.peak))
        for participant in people["participant"]
    ]
    grids = task.grid_table(rounds, np.concatenate(rewards), stand_in=False)

    turns = pd.DataFrame({"trial": range(1, design.choices + 1), "x": 0, "y": 0, "reward": 0.0})
    blank = rounds.merge(turns.assign(revealed=False), how="cross")
    blank = blank[["participant", "round", *turns, "revealed", "condition", "true_type"]]
    scales = world.true_length_scales
    truth = people.assign(length_scale=people["condition"].map(scales))
    thetas = [_theta(model, design, person, seed) for person in people.to_dict("records")]
    truth[[f"theta_{name}" for name in model.components]] = thetas
    truth[[f"range_{name}" for name in model.components]] = task_ranges(model, world, design)

    played = Simulator.of(grids, world).play(
        model, task.blocks(blank), truth.to_dict("records"), "cohort"
    )
    return {"trials": task.with_choices(blank, played), "grids": grids, "truth": truth}


def roster(experiments: Mapping[str, Mapping[str, int]], seed: int) -> pd.DataFrame:
    """Each experiment's agents, with their types shuffled so that the first few are a mix."""
    rows = []
    for condition, counts in experiments.items():
        types = np.repeat(list(counts), list(counts.values()))
        rows += [
            (condition, kind) for kind in generator(seed, "types", condition).permutation(types)
        ]
    people = pd.DataFrame(rows, columns=["condition", "true_type"], dtype=str)
    people.insert(0, "participant", [str(number + 1) for number in people.index])
    return people


def task_ranges(
    model: GeneralModel, world: World, design: Cohort
) -> Float[np.ndarray, "components"]:
    """Nobody has been fitted yet, so the weights' units are the median ranges under random play."""
    task = GridTask.of(world)
    rng, shape = generator(world.seed, "task ranges"), (design.rounds, design.choices)
    scale = float(np.median(list(world.true_length_scales.values())))
    players = []
    for _ in range(RANDOM_PLAYERS):
        tiles, every = rng.integers(task.n_tiles, size=shape), np.ones(shape, bool)
        grids = peak_grids(task, design.rounds, rng, **dict(design.peak))
        players.append((Rounds(tiles, np.take_along_axis(grids, tiles, 1), every, every),))
    return np.median(map_in_chunks(_ranges, (model, task, scale), players, "ranges"), axis=0)


def _ranges(model: GeneralModel, task: GridTask, scale: float, rounds: Rounds) -> Array:
    return score_ranges(model.scores(task, {"length_scale": scale}, rounds), rounds)


def _theta(
    model: GeneralModel, design: Cohort, person: Mapping[str, str], seed: int
) -> Float[np.ndarray, "components"]:
    kind: dict[Any, float] = design.types[person["true_type"]]
    centre = np.array([kind.get(name, 0) for name in model.components]) / kind["temperature"]
    rng = generator(seed, "cohort weights", person["participant"])
    return centre * rng.lognormal(0, design.spread, len(centre))
