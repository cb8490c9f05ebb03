"""The benchmark `particle_filter`: agents play the nine grids of Brightness First."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from jaxtyping import Int

from benchmarks.plain_filter import PlainFilter
from benchmarks.timing import race, timed
from humansearch.errors import StudyError
from humansearch.study.adaptation.particles.experiment import Experiment, agent_names
from humansearch.study.adaptation.settings import Filter
from humansearch.tasks.grid.sequences import BRIGHTNESS_FIRST

GROWTH = (2, 4, 8)
# Rounding can tip a near tie between two tiles, and that agent then goes another way.
LEAST_AGREEMENT = 0.9
Tiles = Int[np.ndarray, "agents grids entries"]


@dataclass(frozen=True)
class FilterBench:
    """Both sides' times include drawing the grids and the luck."""

    experiment: Experiment
    model: Filter
    repeats: int

    def against_numpy(self, batched: bool) -> dict[str, Any]:
        experiment, model = self.experiment, self.model
        names = agent_names(BRIGHTNESS_FIRST, model.agents)
        plain = PlainFilter(
            experiment.task, model.threshold, model.jitter, model.noise_variance, batched=batched
        )

        def baseline(place: int) -> Int[np.ndarray, "grids entries"]:
            boards = experiment.boards(BRIGHTNESS_FIRST, names[place])
            luck = experiment.luck(boards, model.particles, names[place])
            return plain.play(experiment.first_cloud(model, names[place]), boards, luck)

        parts = np.array_split(np.arange(len(names)), min(4, len(names)))
        row, fast, slow = race(
            partial(self._play, model),
            lambda part: [baseline(place) for place in parts[part]],
            len(parts),
            self.repeats,
        )
        same = (fast == np.concatenate(slow)).all(axis=(1, 2))
        agreement = f"{same.sum()} of {len(same)} agents make all {fast[0].size} choices alike"
        if same.mean() < LEAST_AGREEMENT:
            raise StudyError(f"particle_filter: only {agreement}.")
        how = "in one batched call" if batched else "in a loop"
        return row | {
            "case": "particle_filter_batched" if batched else "particle_filter",
            "baseline": f"NumPy, every particle's GP refitted at each step, {how}",
            "work": f"{len(names)} agents of {model.particles} particles",
            "agreement": agreement,
        }

    def growth(self, key: str) -> dict[str, Any]:
        """Against itself with fewer `agents` or `particles`."""
        sizes = [getattr(self.model, key) * factor for factor in (1, *GROWTH)]
        seconds = []
        for size in sizes:
            work = partial(self._play, self.model.model_copy(update={key: size}))
            work()  # compiles
            seconds.append(min(timed(work)[0] for _ in range(self.repeats)))
        steps = ", ".join(
            f"{size}: {each:.2f} s" for size, each in zip(sizes, seconds, strict=True)
        )
        return {
            "case": f"particle_filter_{key}",
            "seconds": seconds[-1],
            "baseline": f"the same work with {sizes[0]} {key}",
            "baseline_seconds": seconds[0],
            "ratio": seconds[0] / seconds[-1],
            "work": f"by {key}, {steps}",
            "time_factor": seconds[-1] / seconds[0],
        }

    def _play(self, model: Filter) -> Tiles:
        names = agent_names(BRIGHTNESS_FIRST, model.agents)
        runs = self.experiment.play({"benchmark": model}, BRIGHTNESS_FIRST, names)
        return np.concatenate([run.moves.tiles for _, run in runs])
