"""Agents take people's places: the same rounds and revealed tiles, with choices of their own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import jax
import numpy as np
import pandas as pd
from jaxtyping import Float

from humansearch.data.seeds import generator
from humansearch.errors import StudyError
from humansearch.inference import agents
from humansearch.inference.agents import FREE_CHOICE, Games
from humansearch.models.general.model import GeneralModel
from humansearch.models.likelihood import Parameters
from humansearch.tasks.grid import GridTask
from humansearch.tasks.rounds import Block


@dataclass(frozen=True)
class Simulator:
    """`grids` holds the rewards of each participant's each round."""

    task: GridTask
    grids: Mapping[tuple[str, int], Float[np.ndarray, "tiles"]]
    noise_sd: float
    seed: int

    @classmethod
    def of(cls, grids: pd.DataFrame, settings: Mapping[str, Any]) -> "Simulator":
        task = GridTask(**settings["task"])
        ordered = grids.sort_values(["participant", "round", "x", "y"])
        keys = ordered[["participant", "round"]].iloc[:: task.n_tiles].itertuples(False, None)
        rewards = ordered["reward"].to_numpy(float).reshape(-1, task.n_tiles)
        by_round = dict(zip(keys, rewards, strict=True))
        return cls(task, by_round, settings["reward_noise_sd"], settings["seed"])

    def play(
        self,
        model: GeneralModel,
        blocks: Sequence[Block],
        parameters: Sequence[Parameters],
        stage: str,
    ) -> list[Block]:
        """`stage` names the random stream, which is folded with each participant's id."""
        by_length = defaultdict(list)
        for index, block in enumerate(blocks):
            by_length[block.rounds.tiles.shape[1]].append(index)
        played: dict[int, Block] = {}
        for indices in by_length.values():
            some = [blocks[index] for index in indices]
            results = self._play_alike(model, some, [parameters[i] for i in indices], stage)
            played.update(zip(indices, results, strict=True))
        return [played[index] for index in range(len(blocks))]

    def games(self, block: Block, stage: str) -> Games:
        rng, rounds = generator(self.seed, stage, block.participant), block.rounds
        return Games(
            np.stack([self.grids[block.participant, number] for number in block.round_numbers]),
            np.where(rounds.observed & ~rounds.chosen, rounds.tiles, FREE_CHOICE),
            rng.random(rounds.tiles.shape),
            rng.normal(0, self.noise_sd, rounds.tiles.shape),
            rounds.features,
        )

    def _play_alike(
        self,
        model: GeneralModel,
        blocks: Sequence[Block],
        parameters: Sequence[Parameters],
        stage: str,
    ) -> list[Block]:
        each = [self.games(block, stage) for block in blocks]
        games = jax.tree.map(lambda *parts: np.concatenate(parts), *each)
        counts = [len(block.round_numbers) for block in blocks]
        names = [f"{kind}_{name}" for kind in ("theta", "range") for name in model.components]
        by_game: dict[str, Any] = {
            name: np.repeat([float(each[name]) for each in parameters], counts)
            for name in ["length_scale", *names]
        }
        results = agents.play(model, self.task, by_game, games)
        played = []
        by_person = (np.split(values, np.cumsum(counts)[:-1]) for values in results)
        for block, tiles, rewards, losses in zip(blocks, *by_person, strict=True):
            if np.isnan(losses[block.rounds.chosen]).any():
                raise StudyError(
                    f"{stage}: the choices of participant {block.participant}'s agent are not a "
                    "number. Check their fit, or raise gp.noise_variance."
                )
            rounds = block.rounds._replace(tiles=tiles.astype(np.int32), rewards=rewards)
            played.append(replace(block, rounds=rounds))
        return played
