"""The benchmark `structure_planner`: every decision of a dataset."""

import resource
from functools import partial
from typing import Any

import numpy as np

from benchmarks.plain_planner import PlainPlanner
from benchmarks.timing import timed
from humansearch.errors import StudyError
from humansearch.models.planning.beliefs import States
from humansearch.models.planning.planner import Planner, preference

PARTS = 8
TOLERANCE = 1e-8


def time_planner(
    planner: Planner, states: States, sample: int, rng: np.random.Generator
) -> list[dict[str, Any]]:
    """A row for both arms' values, and one for the choices alone. The baseline's time is that of
    a random sample, scaled up. The sides take turns, so a slow spell falls on both."""
    plain = PlainPlanner(planner.horizon, planner.discount)
    total = len(states.counts)
    plain.values(states.counts[0], 0)
    compiling = timed(partial(planner.values, states.at(slice(1))))[0]
    seconds, sampled, error = np.zeros(3), 0, 0.0
    for part in np.array_split(np.arange(total), min(PARTS, total)):
        batch = states.at(part)
        rows = rng.permutation(len(part))[: -(-sample // PARTS)]
        work = (partial(planner.values, batch), partial(planner.choices, batch))
        times, (values, choices, slow) = zip(
            *map(timed, (*work, partial(_each, plain, batch.at(rows)))), strict=True
        )
        seconds, sampled = seconds + times, sampled + len(rows)
        error = max(error, np.abs(values[rows] - slow).max())
        differing = (choices != preference(values)).sum() + (
            choices[rows] != preference(slow)
        ).sum()
        if differing or not error < TOLERANCE:
            raise StudyError(
                f"structure_planner: {differing} choices differ, and values by {error}."
            )
    baseline = seconds[2] * total / sampled
    shared = {
        "baseline": f"division-free NumPy, {1e3 * baseline / total:.1f} ms a decision on {sampled}",
        "baseline_seconds": baseline,
        "compile_seconds": compiling,
        "agreement": f"the same choices, and values to {error:.0e}",
        "peak_gibibytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20,
    }
    cases = {"structure_planner": "values", "structure_planner_choices": "choices"}
    return [
        {
            "case": case,
            "seconds": ours,
            "ratio": baseline / ours,
            "cold_ratio": baseline / (ours + compiling),
            "work": f"{what} of {total} decisions",
        }
        | shared
        for (case, what), ours in zip(cases.items(), seconds, strict=False)
    ]


def _each(plain: PlainPlanner, states: States) -> np.ndarray:
    return np.array([plain.values(*state) for state in zip(*states, strict=True)])
