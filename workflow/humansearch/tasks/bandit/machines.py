"""Acuña & Schrater's design: a block of tasks in each environment, the same tasks for all."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from humansearch.seeds import generator
from humansearch.tasks.bandit.settings import BanditDesign

ENVIRONMENTS = ("independent", "coupled")


def draw_tasks(design: BanditDesign, rng: np.random.Generator) -> pd.DataFrame:
    """Uniform rates, and geometric lengths."""
    condition = np.repeat(ENVIRONMENTS, design.tasks)
    first, second = rng.random((2, len(condition)))
    columns = {
        "condition": condition,
        "rate_1": first,
        "rate_2": np.where(condition == "coupled", 1 - first, second),
        "length": rng.geometric(design.stopping, len(condition)),
    }
    return pd.DataFrame(columns)


def in_order(
    tasks: pd.DataFrame, environments: Sequence[str], rng: np.random.Generator
) -> pd.DataFrame:
    """Block after block, each with its tasks shuffled."""
    blocks = [tasks[tasks["condition"] == name] for name in environments]
    return pd.concat(
        [block.sample(frac=1, random_state=rng) for block in blocks], ignore_index=True
    )


def schedule(tasks: pd.DataFrame, agents: Sequence[str], seed: int) -> pd.DataFrame:
    """A row for each trial. Each agent has its own order of blocks, and of tasks within them."""
    parts = []
    for agent in agents:
        rng = generator(seed, "order of tasks", agent)
        rows = in_order(tasks, rng.permutation(ENVIRONMENTS).tolist(), rng)
        rows = rows.assign(participant=agent, round=rows.index + 1)
        rows = rows.loc[rows.index.repeat(rows["length"])]
        parts.append(rows.assign(trial=rows.groupby("round").cumcount() + 1))
    return pd.concat(parts, ignore_index=True).drop(columns="length")
