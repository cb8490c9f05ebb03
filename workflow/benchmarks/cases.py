"""Each case times a fast path and its baseline on the same data, and compares their answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np
import pandas as pd

from benchmarks import plain
from benchmarks.timing import race
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator
from humansearch.inference.folds import split
from humansearch.models.general.fit import LOWEST_TEMPERATURE
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.posteriors import Belief, prefix_posteriors
from humansearch.models.history import History
from humansearch.models.likelihood import score_ranges
from humansearch.models.ucb import UcbModel
from humansearch.seeds import generator
from humansearch.solvers.batching import map_in_chunks
from humansearch.study.benchmark_settings import Benchmarks
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block, Rounds


def round_posteriors(task: GridTask, rounds: Rounds, length_scale: float, noise: float) -> Belief:
    """`prefix_posteriors` for each round."""
    return jax.vmap(lambda one: prefix_posteriors(History.of(task, one), length_scale, noise))(
        rounds
    )


@dataclass(frozen=True)
class Bench:
    estimator: Estimator
    trials: pd.DataFrame
    split_by: Sequence[str]
    timed: Benchmarks
    seed: int

    @property
    def task(self) -> GridTask:
        assert isinstance(self.estimator.task, GridTask)
        return self.estimator.task

    @property
    def noise(self) -> float:
        assert isinstance(self.estimator.model, GeneralModel | UcbModel)
        return self.estimator.model.noise_variance

    def gp_prefixes(self) -> dict[str, Any]:
        blocks = self.task.blocks(self.trials)
        places = self.task.coordinates()
        scales = [self.task.under(block.condition).length_scale for block in blocks]
        noise = self.noise
        cases = [(block.rounds, scale, noise) for block, scale in zip(blocks, scales, strict=True)]

        def baseline(person: int) -> list[np.ndarray]:
            rounds = unpadded(blocks[person], self.task)
            return [plain.sklearn_posteriors(places, one, scales[person], noise) for one in rounds]

        row, fast, slow = race(
            lambda: map_in_chunks(round_posteriors, (self.task,), cases, "ours"),
            baseline,
            len(blocks),
            self.timed.repeats,
        )
        error = max(
            np.abs(np.asarray(beliefs)[:, index, 1 : 1 + expected.shape[1]] - expected).max()
            for beliefs, rounds in zip(fast, slow, strict=True)
            for index, expected in enumerate(rounds)
        )
        if not error < 1e-6:
            raise StudyError(f"gp_prefixes: our posteriors differ from the baseline's by {error}.")
        return row | {
            "baseline": "scikit-learn's GP, refitted at each step",
            "work": f"{sum(map(len, slow))} rounds",
            "agreement": f"largest difference {error:.1e}",
        }

    def general_fit_lbfgs(self) -> dict[str, Any]:
        return self.general_fit(by_gradient=True)

    def general_fit(self, by_gradient: bool = False) -> dict[str, Any]:
        model = self.estimator.model
        if not isinstance(model, GeneralModel) or model.signed or model.probability_floor:
            raise StudyError("general_fit times Newton's method, with no clip or signed weights.")
        blocks = self.task.blocks(self.trials)
        problems = []
        for block in blocks:
            scores = jax.jit(GeneralModel.scores)(
                model, self.task.under(block.condition), {}, block.rounds
            )
            scaled = scores / score_ranges(scores, block.rounds)[:, None, None, None]
            chosen = block.rounds.chosen
            problems.append(
                (np.ascontiguousarray(np.asarray(scaled)[:, chosen]), block.rounds.options[chosen])
            )

        def baseline(person: int) -> float:
            if by_gradient:
                return plain.descend_general(*problems[person], model.l1).fun  # type: ignore[arg-type]
            rng = generator(self.seed, "benchmark", blocks[person].participant)
            return plain.evolve_general(*problems[person], model.l1, rng).fun  # type: ignore[arg-type]

        row, parameters, theirs = self._race_fits(blocks, baseline)
        penalties = [sum(each[f"theta_{name}"] for name in model.components) for each in parameters]
        ours = self.estimator.losses(blocks, parameters)
        worst = np.max(ours + model.l1 * LOWEST_TEMPERATURE * np.array(penalties) - theirs)
        if not worst < 1e-6:
            raise StudyError(f"general_fit: the baseline beat one of our optima by {worst} nats.")
        method = "L-BFGS with an analytic gradient" if by_gradient else "differential evolution"
        return row | {
            "baseline": f"SciPy's {method} on a NumPy likelihood, scores precomputed",
            "work": f"{len(blocks)} people",
            "agreement": f"our objective less the baseline's is at most {worst:.1e}",
        }

    def gp_ucb_crossval(self) -> dict[str, Any]:
        every = split(
            self.task.blocks(self.trials, split_by=self.split_by), "each", drop_held_out_round=True
        )
        folds = [fold.training for fold in every]
        # Evenly spaced in order of length, so that short and long rounds count as in the whole.
        folds.sort(key=lambda block: int(block.rounds.chosen.sum()))
        spaced = np.linspace(0, len(folds) - 1, self.timed.baseline_folds).astype(int)
        blocks = [folds[index] for index in spaced]

        def baseline(fold: int) -> float:
            rng = generator(self.seed, "benchmark", blocks[fold].participant)
            rounds = unpadded(blocks[fold], self.task)
            return plain.evolve_gp_ucb(self.task.coordinates(), rounds, self.noise, rng).fun

        row, parameters, theirs = self._race_fits(blocks, baseline)
        worst = np.max(self.estimator.losses(blocks, parameters) - theirs)
        return row | {
            "baseline": "SciPy, 30 candidates for 100 generations, the GP refitted at each step",
            "work": f"{len(blocks)} folds",
            "agreement": f"our loss less the baseline's is at most {worst:.1e}",
        }

    def _race_fits(
        self, blocks: Sequence[Block], baseline: Callable[[int], float]
    ) -> tuple[dict[str, Any], list, list]:
        row, fits, theirs = race(
            lambda: self.estimator.fit_blocks(blocks),
            baseline,
            len(blocks),
            self.timed.repeats,
        )
        return row, [fit.parameters for fit in fits], theirs


def unpadded(block: Block, task: GridTask) -> list[plain.Round]:
    rounds = block.rounds
    tiles, rewards, observed = map(np.asarray, (rounds.options, rounds.rewards, rounds.observed))
    scaled = (rewards - task.reward_centre) / task.reward_scale
    return [(tiles[index, kept], scaled[index, kept]) for index, kept in enumerate(observed)]
