"""All that one participant will meet, drawn when they are assigned: a list of steps.

Games come from the code that the simulations use. A step holds its rewards, so it never leaves the
server.
"""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

import numpy as np
from jaxtyping import Float

from humansearch.experiment.settings import Arms, Experiment, Landscapes, Machines, OnGrids, Thesis
from humansearch.seeds import generator
from humansearch.tasks.bandit import machines
from humansearch.tasks.grid.landscapes import gp_factor, unit_grids
from humansearch.tasks.grid.sequences import GREY, UNIFORM, draw_grids
from humansearch.tasks.grid.task import GridTask

Step = dict[str, Any]
THESIS_TASK = GridTask(9, 9, reward_centre=50, reward_scale=200)
# Thesis 6.2.1, and the decay that reproduces its Figure 2.13b.
PEAK = {"mean": 200.0, "sd": 50.0, "decay": 0.4}
PRACTICE, TRAINING, SCORED = "practice", "training", "task"
TRAINING_GRIDS, HIGHEST_PRACTICE = 3, 100
COLOURS = ("blue", "yellow")


def cells(experiment: Experiment) -> list[str]:
    """The groups among which people are balanced."""
    match experiment:
        case Thesis():
            return list(experiment.conditions)
        case Landscapes():
            return list(experiment.length_scales)
        case Arms():
            return list(experiment.rates)
        case Machines():
            return list(_rooms())


def task_of(experiment: OnGrids) -> GridTask:
    return (
        GridTask(experiment.width, experiment.height, reward_centre=50, reward_scale=100)
        if isinstance(experiment, Landscapes)
        else THESIS_TASK
    )


def draw_plan(
    name: str, experiment: Experiment, cell: str, seed: int, participant: str
) -> list[Step]:
    rng = generator(seed, f"plan of {name}", participant)
    if isinstance(experiment, OnGrids):
        games = list(_grids(experiment, cell, rng))
    elif isinstance(experiment, Machines):
        games = list(_slot_machines(experiment, cell, generator(seed, f"tasks of {name}"), rng))
    else:
        games = [
            _machine(
                rng.permutation(experiment.rates[cell]), experiment.choices, rng, cell, COLOURS[0]
            )
            for _ in range(experiment.rounds)
        ]
    scored = [step for step in games if step.get("phase") == SCORED]
    for number, step in enumerate(scored, 1):
        step |= {"round": number, "rounds": len(scored)}
    opening = [{"kind": "instructions", "rounds": len(scored)}]
    return [*opening, *games, {"kind": "questions"}, _text("debriefing"), {"kind": "done"}]


def _text(name: str) -> Step:
    return {"kind": "text", "name": name}


def _grids(experiment: Thesis | Landscapes, cell: str, rng: np.random.Generator) -> Iterator[Step]:
    task = task_of(experiment)
    even = np.full(task.n_tiles, GREY)

    def grid(
        phase: str,
        rewards: Float[np.ndarray, "tiles"],
        brightness: Float[np.ndarray, "tiles"],
        **own: Any,
    ) -> Step:
        drawn = {"rewards": rewards.round().astype(int).tolist(), "brightness": brightness.tolist()}
        return {
            "kind": "grid",
            "phase": phase,
            "round": 1,
            "rounds": 1,
            "condition": cell,
            **drawn,
            **own,
        }

    if experiment.quiz:
        yield {"kind": "quiz"}
    if experiment.practice:
        yield _text(PRACTICE)
        greys = rng.random(task.n_tiles) if isinstance(experiment, Thesis) else even
        yield grid(PRACTICE, rng.integers(1, HIGHEST_PRACTICE, task.n_tiles), greys)
    if isinstance(experiment, Landscapes):
        yield _text(SCORED)
        for rewards in 100 * unit_grids(
            gp_factor(task, experiment.length_scales[cell]), experiment.rounds, rng
        ):
            noise = (
                rng.normal(0, experiment.noise_sd, experiment.choices).round().astype(int).tolist()
            )
            shown = [int(rng.integers(task.n_tiles))] * experiment.first_revealed
            yield grid(SCORED, rewards, even, noise=noise, shown=shown)
        return
    if experiment.training:
        yield _text(TRAINING)
        for number, rewards in enumerate(
            draw_grids(task, [UNIFORM] * TRAINING_GRIDS, PEAK, rng)[0], 1
        ):
            shown = list(range(task.n_tiles)) * (number == 1)
            yield grid(TRAINING, rewards, even, round=number, rounds=TRAINING_GRIDS, shown=shown)
    yield _text(SCORED)
    kinds = [
        block for block in experiment.conditions[cell] for _ in range(experiment.grids_per_block)
    ]
    for kind, rewards, brightness in zip(kinds, *draw_grids(task, kinds, PEAK, rng), strict=True):
        yield grid(SCORED, rewards, brightness, block=kind)


def _rooms() -> dict[str, tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each order of the environments, with each order of the colours."""
    orders = product(permutations(machines.ENVIRONMENTS), permutations(COLOURS))
    return {f"{rooms[0]} first, in {colours[0]}": (rooms, colours) for rooms, colours in orders}


def _slot_machines(
    experiment: Machines, cell: str, shared: np.random.Generator, rng: np.random.Generator
) -> Iterator[Step]:
    """Everybody has the same rates and lengths, in an order and with outcomes of their own."""
    rooms, colours = _rooms()[cell]
    tasks = machines.in_order(machines.draw_tasks(experiment, shared), rooms, rng)
    for place, task in enumerate(tasks.itertuples()):
        if place == experiment.tasks:
            yield _text("room_break")
        colour = colours[rooms.index(task.condition)]
        yield _machine(
            np.array([task.rate_1, task.rate_2]), task.length, rng, task.condition, colour
        )


def _machine(
    rates: Float[np.ndarray, "arms"],
    length: int,
    rng: np.random.Generator,
    condition: str,
    colour: str,
) -> Step:
    wins = (rng.random((length, len(rates))) < rates).astype(int).tolist()
    return {
        "kind": "machines",
        "phase": SCORED,
        "rates": rates.tolist(),
        "wins": wins,
        "condition": condition,
        "colour": colour,
    }
