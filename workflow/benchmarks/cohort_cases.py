"""The cases that run on simulated participants."""

import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from jaxtyping import Float

from benchmarks import plain_agents
from benchmarks.cases import unpadded
from benchmarks.timing import compile_afresh, race, timed
from humansearch.analysis import search
from humansearch.analysis.clusters import Clustering, features_of
from humansearch.errors import StudyError
from humansearch.inference.fit import Estimator, inputs_of
from humansearch.inference.simulate import play
from humansearch.models.general.factory import general_model
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.models.gp.posteriors import Belief
from humansearch.models.history import History
from humansearch.seeds import generator
from humansearch.settings.models import Gp
from humansearch.settings.setups import Setup, World
from humansearch.solvers.batching import map_in_chunks
from humansearch.study.config import Config
from humansearch.study.strategies.cohort import simulate_cohort
from humansearch.tasks.grid.landscapes import peak_grids
from humansearch.tasks.grid.task import GridTask
from humansearch.tasks.rounds import Block, Rounds
from humansearch.tasks.task import Games

BASELINE_PARTS = 10
REFERENCE_NODES = 2000
GROWTH = 10


@dataclass(frozen=True)
class CohortBench:
    """`truth` holds the cohort's own parameters."""

    trials: pd.DataFrame
    truth: pd.DataFrame
    setup: Setup
    world: World
    config: Config

    @property
    def task(self) -> GridTask:
        return GridTask.of(self.world)

    @property
    def gp(self) -> Gp:
        dataset = self.config.datasets[self.config.benchmarks.cohort]
        return self.config.gp.changed(dataset.gp)

    def simulate(self) -> dict[str, Any]:
        """Both sides get the same uniform draws, so they must make the same choices."""
        design = self.config.cohort
        count = self.config.benchmarks.agents
        rng = generator(self.world.seed, "benchmark")
        shape = (design.rounds, design.choices)
        model = GeneralModel(noise_variance=self.gp.noise_variance)
        scale = float(self.truth["length_scale"].max())
        players = self.truth.iloc[np.arange(count) % len(self.truth)].assign(length_scale=scale)
        parameters = [inputs_of(model, row) for row in players.to_dict("records")]
        grids = peak_grids(self.task, count * design.rounds, rng, **dict(design.peak)).reshape(
            count, design.rounds, -1
        )
        draws = rng.random((count, *shape))
        games = [
            Games(grid[:, None], luck, np.zeros(shape))
            for grid, luck in zip(grids, draws, strict=True)
        ]
        blank = Rounds(np.zeros(shape, np.int32), np.zeros(shape), *np.ones((2, *shape), bool))
        blocks = [
            Block("", self.truth["condition"].iloc[0], tuple(range(design.rounds)), blank)
        ] * count
        slopes = [np.asarray(model.slopes(params)) for params in parameters]
        agent = plain_agents.Agent(self.task, scale, model.noise_variance)
        parts = np.array_split(np.arange(count), BASELINE_PARTS)

        row, fast, slow = race(
            lambda: np.concatenate(play(model, self.task, blocks, parameters, games)),
            lambda part: [
                agent.play(slopes[i], *game)
                for i in parts[part]
                for game in zip(grids[i], draws[i], strict=True)
            ],
            len(parts),
            self.config.benchmarks.repeats,
        )
        differing = (fast != [tiles for part in slow for tiles in part]).sum()
        if differing:
            raise StudyError(f"simulate: {differing} of our choices differ from the baseline's.")
        return row | {
            "baseline": "a NumPy loop over agents and choices, the GP refitted at each step",
            "work": f"{count} agents",
            "agreement": f"all {fast.size} choices are the same",
        }

    def integrated_gp(self) -> dict[str, Any]:
        sizes, seed, noise = self.config.benchmarks, self.world.seed, self.gp.noise_variance
        prior = Integration("quadrature", self.gp.points, **dict(self.gp.prior))
        blocks = [
            block.select([0]) for block in self.task.blocks(self.trials)[: sizes.slice_rounds]
        ]
        cases = [(block.rounds.at(0),) for block in blocks]

        def integrate(prior: Integration) -> list[Belief]:
            model = GeneralModel(noise_variance=noise, integration=prior)
            return map_in_chunks(_beliefs, (model, self.task), cases, "ours")

        def baseline(index: int) -> Float[np.ndarray, "2 steps tiles"]:
            return plain_agents.slice_posteriors(
                self.task.coordinates(),
                unpadded(blocks[index], self.task)[0],
                replace(prior, points=sizes.slice_samples),
                noise,
                generator(seed, "benchmark", blocks[index].participant),
            )

        row, fast, slow = race(lambda: integrate(prior), baseline, len(blocks), sizes.repeats)
        steps = slice(1, 1 + slow[0].shape[1])
        exact: np.ndarray = np.array(integrate(replace(prior, points=REFERENCE_NODES)))[:, :, steps]
        ours, theirs = _error(np.array(fast)[:, :, steps], exact), _error(np.array(slow), exact)
        if not ours <= theirs:
            raise StudyError(
                f"integrated_gp: our error, {ours}, is above the baseline's, {theirs}."
            )
        return row | {
            "baseline": f"slice sampling in NumPy, {sizes.slice_samples} samples a step",
            "work": f"{len(blocks)} rounds",
            "agreement": f"RMS error in mean and SD: ours {ours:.1e}, the baseline's {theirs:.1e}",
        }

    def scaling(self) -> dict[str, Any]:
        """A process for each size, since a process's peak memory never falls."""
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
            small, large = pool.map(_analyse_cohort, [self] * 2, [1, GROWTH])
        return {
            "seconds": large["seconds"],
            "baseline": f"the same work for {small['people']} agents",
            "baseline_seconds": small["seconds"],
            "ratio": small["seconds"] / large["seconds"],
            "work": f"simulating, describing, fitting and clustering {large['people']} agents",
            "time_factor": large["seconds"] / small["seconds"],
            "memory_factor": large["memory"] / small["memory"],
        }


def _beliefs(model: GeneralModel, task: GridTask, one_round: Rounds) -> Belief:
    return model.learner_at(np.nan).beliefs(History.of(task, one_round))


def _error(
    found: Float[np.ndarray, "rounds 2 steps tiles"],
    exact: Float[np.ndarray, "rounds 2 steps tiles"],
) -> float:
    means, sds = found[:, 0] - exact[:, 0], np.sqrt(found[:, 1]) - np.sqrt(exact[:, 1])
    return float(np.sqrt(np.mean(np.square([means, sds]))))


def _analyse_cohort(bench: CohortBench, growth: int) -> dict[str, float]:
    compile_afresh()  # or only the first size would pay for the compiler's memory
    config = bench.config
    model = general_model(bench.setup)
    types = config.strategies.clusters
    experiments = {
        name: {kind: count * growth for kind, count in counts.items()}
        for name, counts in config.cohort.experiments.items()
    }
    grown = config.cohort.model_copy(update={"experiments": experiments})

    def work() -> int:
        tables = simulate_cohort(model, bench.world, grown, None)
        rules = (bench.task.layout, config.full_explore, config.strategies.exploiting_goal)
        people = search.describe(tables["trials"], tables["grids"], *rules)[1]
        features = features_of(
            Estimator(model, bench.task, config.seed).fit_people(tables["trials"])
        )
        Clustering(types, config.seed).assign(features, types.compare_k, types.covariance_floor)
        return len(people)

    work()  # compiles, which would flatter the larger size
    seconds, people = timed(work)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"seconds": seconds, "people": people, "memory": peak}
