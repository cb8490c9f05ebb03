"""The cases that run on simulated participants."""

import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import jax
import numpy as np
import pandas as pd
from jaxtyping import Float

from humansearch.analysis import search
from humansearch.analysis.clusters import Clustering, features_of
from humansearch.analysis.cohort import simulate_cohort
from humansearch.data.seeds import generator
from humansearch.errors import StudyError
from humansearch.inference import agents
from humansearch.models.catalogue import build_estimator, playable
from humansearch.models.general.components import GENERAL_COMPONENTS
from humansearch.models.general.model import GeneralModel
from humansearch.models.gp.learners import Integration
from humansearch.models.gp.posteriors import Belief
from humansearch.solvers.batching import map_in_chunks
from humansearch.study.benchmarks import plain_agents
from humansearch.study.benchmarks.cases import unpadded
from humansearch.study.benchmarks.timing import race, timed
from humansearch.tasks.grid import GridTask, History
from humansearch.tasks.landscapes import peak_grids
from humansearch.tasks.rounds import Rounds, to_blocks

BASELINE_PARTS = 10
REFERENCE_NODES = 2000
GROWTH = 10


@dataclass(frozen=True)
class CohortBench:
    """`truth` holds the cohort's own parameters."""

    trials: pd.DataFrame
    truth: pd.DataFrame
    settings: dict[str, Any]

    @property
    def task(self) -> GridTask:
        return GridTask(**self.settings["task"])

    def simulate(self) -> dict[str, Any]:
        """Both sides get the same uniform draws, so they must make the same choices."""
        design, noise = self.settings["cohort"], self.settings["model"]["noise_variance"]
        count, rng = self.settings["agents"], generator(self.settings["seed"], "benchmark")
        shape, scale = (
            (count * design["rounds"], design["choices"]),
            self.truth["length_scale"].max(),
        )
        players = self.truth.iloc[np.arange(shape[0]) // design["rounds"] % len(self.truth)]
        parameters: dict[str, Any] = {
            name: column.to_numpy()
            for name, column in players.filter(regex="^(theta|range)_").items()
        } | {"length_scale": np.full(shape[0], float(scale))}
        grids = peak_grids(self.task, shape[0], rng, **design["peak"])
        free = np.full(shape, agents.FREE_CHOICE)
        games = agents.Games(grids, free, rng.random(shape), np.zeros(shape))

        model = GeneralModel(GENERAL_COMPONENTS, noise)
        slopes, agent = (
            np.asarray(model.slopes(parameters)).T,
            plain_agents.Agent(self.task, scale, noise),
        )
        parts = np.array_split(np.arange(shape[0]), BASELINE_PARTS)
        row, fast, slow = race(
            lambda: agents.play(model, self.task, parameters, games),
            lambda part: [agent.play(slopes[i], grids[i], games.draws[i]) for i in parts[part]],  # type: ignore[arg-type]
            len(parts),
            self.settings["repeats"],
        )
        differing = (fast.tiles != [tiles for part in slow for tiles in part]).sum()
        if differing:
            raise StudyError(f"simulate: {differing} of our choices differ from the baseline's.")
        return row | {
            "baseline": "a NumPy loop over agents and choices, the GP refitted at each step",
            "work": f"{count} agents",
            "agreement": f"all {fast.tiles.size} choices are the same",
        }

    def integrated_gp(self) -> dict[str, Any]:
        spec, seed = self.settings["model"], self.settings["seed"]
        prior, noise = (
            Integration("quadrature", spec["points"], **spec["prior"]),
            spec["noise_variance"],
        )
        blocks = [block.select([0]) for block in to_blocks(self.trials, self.task.height)]
        blocks = blocks[: self.settings["slice_rounds"]]
        cases = [(block.rounds.at(0),) for block in blocks]

        def integrate(prior: Integration) -> list[Belief]:
            model = GeneralModel(noise_variance=noise, integration=prior)
            return map_in_chunks(_beliefs, (model, self.task), cases, "ours")

        def baseline(index: int) -> Float[np.ndarray, "2 steps tiles"]:
            return plain_agents.slice_posteriors(
                self.task.coordinates(),
                unpadded(blocks[index], self.task)[0],
                replace(prior, points=self.settings["slice_samples"]),
                noise,
                generator(seed, "benchmark", blocks[index].participant),
            )

        row, fast, slow = race(
            lambda: integrate(prior), baseline, len(blocks), self.settings["repeats"]
        )
        steps = slice(1, 1 + slow[0].shape[1])
        exact: np.ndarray = np.array(integrate(replace(prior, points=REFERENCE_NODES)))[:, :, steps]
        ours, theirs = _error(np.array(fast)[:, :, steps], exact), _error(np.array(slow), exact)
        if not ours <= theirs:
            raise StudyError(
                f"integrated_gp: our error, {ours}, is above the baseline's, {theirs}."
            )
        return row | {
            "baseline": f"slice sampling in NumPy, {self.settings['slice_samples']} samples a step",
            "work": f"{len(blocks)} rounds",
            "agreement": f"RMS error in mean and SD: ours {ours:.1e}, the baseline's {theirs:.1e}",
        }

    def scaling(self) -> dict[str, Any]:
        """A process for each size, since a process's peak memory never falls."""
        context = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
            small, large = pool.map(_analyse_cohort, [self.settings] * 2, [1, GROWTH])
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
    return model.learner(np.nan).beliefs(History.of(task, one_round))


def _error(
    found: Float[np.ndarray, "rounds 2 steps tiles"],
    exact: Float[np.ndarray, "rounds 2 steps tiles"],
) -> float:
    means, sds = found[:, 0] - exact[:, 0], np.sqrt(found[:, 1]) - np.sqrt(exact[:, 1])
    return float(np.sqrt(np.mean(np.square([means, sds]))))


def _analyse_cohort(settings: dict[str, Any], growth: int) -> dict[str, float]:
    # Otherwise only the first size would pay for the compiler's memory.
    jax.config.update("jax_enable_compilation_cache", False)
    experiments = {
        name: {kind: count * growth for kind, count in counts.items()}
        for name, counts in settings["cohort"]["experiments"].items()
    }
    grown = settings | {"cohort": settings["cohort"] | {"experiments": experiments}}
    estimator, clusters = build_estimator(settings), settings["clusters"]

    def work() -> int:
        tables = simulate_cohort(playable(estimator), grown | {"people_per_condition": None})
        people = search.describe(tables["trials"], tables["grids"], settings)[1]
        features = features_of(estimator.fit_people(tables["trials"]))
        Clustering.of(clusters).assign(
            features, clusters["compare_k"], clusters["covariance_floor"]
        )
        return len(people)

    work()  # compiles, which would flatter the larger size
    seconds, people = timed(work)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {"seconds": seconds, "people": people, "memory": peak}
