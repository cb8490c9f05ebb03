"""A bandit, whose arms each pay 1 at some rate, and otherwise 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import jax
import numpy as np
import pandas as pd

from humansearch.data.seeds import generator
from humansearch.tasks.rounds import Block, Rounds, in_order_of, to_blocks
from humansearch.tasks.task import Games, Payoffs, Task

ROUND, RATES = ["participant", "round"], ["rate_1", "rate_2"]


@partial(jax.tree_util.register_dataclass, data_fields=["revealed"], meta_fields=[])
@dataclass(frozen=True)
class BanditTask(Task):
    """Option 0 is arm 1. Models see a loss as -0.5 and a win as 0.5."""

    one_condition_each = False
    choice_columns = ("arm",)

    @property
    def layout(self) -> tuple[int, int]:
        return len(RATES), 1

    @property
    def units(self) -> tuple[float, float]:
        return 0.5, 1.0

    def blocks(
        self, trials: pd.DataFrame, grids: pd.DataFrame | None = None, within: Sequence[str] = ()
    ) -> list[Block]:
        """Columns MODEL_value_1 and MODEL_value_2 are kept, so that nothing is planned twice."""
        blocks = to_blocks(trials, trials["arm"] - 1, within)
        for first in () if within else trials.filter(regex="_value_1$"):
            model, ends = (
                first.removesuffix("_value_1"),
                np.cumsum([b.rounds.observed.sum() for b in blocks]),
            )
            values = in_order_of(blocks, trials)[[first, f"{model}_value_2"]].to_numpy()
            for block, own in zip(blocks, np.split(values, ends[:-1]), strict=True):
                block.known[model] = block.rounds.spread(own)
        return blocks

    def columns_of(self, options: np.ndarray, rewards: np.ndarray) -> dict[str, np.ndarray]:
        return {"arm": options + 1, "reward": rewards.astype(int)}

    def stand_ins(self, trials: pd.DataFrame, seed: int) -> pd.DataFrame:
        """The true rates; where they are unknown, a draw from each arm's posterior."""
        table = trials.reindex(columns=[*ROUND, "trial", *RATES]).reset_index(drop=True)
        drawn, outcomes = (
            np.empty((len(table), len(RATES))),
            (2 * trials["arm"] - 1 - trials["reward"]).to_numpy(int),
        )
        for (who, number), rows in table.groupby(ROUND).indices.items():
            counts = 1 + np.bincount(outcomes[rows], minlength=2 * len(RATES))
            drawn[rows] = generator(seed, f"rates of round {number}", who).beta(
                counts[::2], counts[1::2]
            )
        return table.fillna(pd.DataFrame(drawn, columns=RATES))

    def payoffs(self, table: pd.DataFrame) -> Payoffs:
        """From the rates on each trial."""
        ordered = table.sort_values("trial")
        rates = ordered[RATES].to_numpy(float)
        return {key: rates[rows] for key, rows in ordered.groupby(ROUND).indices.items()}

    def games(
        self, rounds: Rounds, payoffs: Sequence[np.ndarray], rng: np.random.Generator
    ) -> Games:
        rates = np.concatenate(payoffs)
        draws, luck = rng.random((len(rates), 2)).T
        return Games(
            rounds.spread(1.0 * (luck[:, None] < rates)),
            rounds.spread(draws),
            np.zeros(rounds.options.shape),
        )
