"""What each particle-filter model did, in every condition, as tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np
import pandas as pd
from jaxtyping import Float

from humansearch.seeds import generator
from humansearch.solvers.batching import progress
from humansearch.study.adaptation.particles.experiment import Experiment, Run, agent_names
from humansearch.study.adaptation.settings import Filter
from humansearch.tasks.grid.sequences import CONDITIONS

# So many agents' particles are kept for the figure, and so many of each one's, by weight.
CLOUD_AGENTS, CLOUD_DRAWS = 40, 8


def simulate(
    experiment: Experiment, models: Mapping[str, Filter], trace: bool
) -> dict[str, pd.DataFrame]:
    """`rounds` has a row for each agent and grid. To `trace` adds `curves` and `clouds`."""
    rounds, clouds = [], []
    scores: dict[tuple[str, str], list[np.ndarray]] = defaultdict(list)
    for name, condition, run in _runs(experiment, models):
        labels = {"model": name, "condition": condition}
        rounds.append(_rounds(run, experiment.kinds(condition)).assign(**labels))
        if trace:
            if sum(map(len, scores[name, condition])) < CLOUD_AGENTS:
                clouds.append(_clouds(run, experiment).assign(**labels))
            scores[name, condition].append(run.scores())
    tables = {"rounds": pd.concat(rounds)}
    if trace:
        curves = [
            _curve(np.concatenate(parts), experiment.kinds(condition)).assign(
                model=name, condition=condition
            )
            for (name, condition), parts in scores.items()
        ]
        tables |= {"curves": pd.concat(curves), "clouds": pd.concat(clouds)}
    first = ["model", "condition"]
    return {name: table.set_index(first).reset_index() for name, table in tables.items()}


def _runs(experiment: Experiment, models: Mapping[str, Filter]) -> Iterator[tuple[str, str, Run]]:
    total = len(CONDITIONS) * sum(model.agents for model in models.values())
    with progress(total, "particle filters") as bar:
        for count, alike in groupby(models.items(), key=lambda item: item[1].agents):
            some = dict(alike)
            for condition in CONDITIONS:
                for name, run in experiment.play(some, condition, agent_names(condition, count)):
                    yield name, condition, run
                    bar.update(len(run.agents))


def _rounds(run: Run, kinds: list[str]) -> pd.DataFrame:
    # Copies share every parameter, and particles that differ almost surely differ in this sum.
    marks = np.sort(sum(np.asarray(part)[:, 1:].sum(axis=2) for part in run.clouds.kernels))
    distinct = 1 + (np.diff(marks) > 0).sum(axis=-1)
    columns = {
        "participant": np.repeat(run.agents, len(kinds)),
        "round": np.tile(np.arange(1, len(kinds) + 1), len(run.agents)),
        "block": np.tile(kinds, len(run.agents)),
        "score": run.scores().mean(axis=-1).ravel(),
        "resamplings": run.moves.resampled.sum(axis=-1).ravel(),
        "distinct_particles": distinct.ravel(),
        "collapsed": distinct.ravel() == 1,
    }
    return pd.DataFrame(columns)


def _curve(scores: Float[np.ndarray, "agents grids entries"], kinds: list[str]) -> pd.DataFrame:
    grid, entry = np.indices(scores.shape[1:]).reshape(2, -1)
    columns = {
        "round": grid + 1,
        "block": np.array(kinds)[grid],
        "trial": entry + 1,
        "score": scores.mean(axis=0).ravel(),
        "error": scores.std(axis=0, ddof=1).ravel() / np.sqrt(len(scores)),
        "agents": len(scores),
    }
    return pd.DataFrame(columns)


def _clouds(run: Run, experiment: Experiment) -> pd.DataFrame:
    """How much each particle expects two tiles to differ because of each term.

    A weight alone would mislead: with a long length-scale, a large one only shifts every tile.
    """
    task, rows = experiment.task, []
    for place, agent in enumerate(run.agents):
        rng = generator(experiment.world.seed, "particles shown", agent)
        brightness = run.boards.features[place, -1, 0]
        apart = [
            task.euclidean_distances()[::4] / task.longest_step,
            brightness[::4, None] - brightness,
        ]
        squared = np.square(apart).reshape(2, 1, -1)
        for after, log_weights in enumerate(run.clouds.log_weights[place]):
            drawn = rng.choice(len(log_weights), CLOUD_DRAWS, p=np.exp(log_weights))
            weights, scales = (part[place, after][:, drawn] for part in run.clouds.kernels)
            spread = weights * (1 - np.exp(-0.5 * squared / scales[..., None] ** 2).mean(axis=-1))
            rows += [(agent, after, *each) for each in spread.T]
    return pd.DataFrame(rows, columns=["participant", "after_round", "location", "brightness"])
