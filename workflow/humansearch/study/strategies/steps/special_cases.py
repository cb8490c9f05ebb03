"""Agents of known strategy, fitted with the general model."""

import pandas as pd

from humansearch.analysis import search
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.models.general.factory import general_model
from humansearch.runner.job import Job
from humansearch.settings.search import FullExplore
from humansearch.settings.setups import Setup, World
from humansearch.study.strategies import special_cases
from humansearch.study.strategies.settings import SpecialCases
from humansearch.tasks.grid.task import GridTask


def main(
    job: Job, setup: Setup, world: World, cases: SpecialCases, full_explore: FullExplore, goal: str
) -> None:
    model, task, grids = general_model(setup), GridTask.of(setup), job.table("grids")
    estimator, simulator = Estimator(model, task, setup.seed), Simulator.of(grids, world)
    trials = job.table("trials").drop(columns="true_type", errors="ignore")
    blocks = task.blocks(trials)[: cases.count]
    tables: dict[str, list[pd.DataFrame]] = {"choices": [], "fits": [], "maps": []}
    for name, agent in cases.kinds.items():
        played = special_cases.play_as(
            name, special_cases.slopes_of(agent, task), simulator, model, blocks
        )
        fits = estimator.fit_table(played)
        fitted = estimator.stored(fits, played)
        fits["on_best"] = special_cases.on_best_tile(estimator, played, fitted)
        fits["typical"] = special_cases.typical(fits)
        choices, _ = search.describe(
            task.with_choices(trials, played), grids, task.layout, full_explore, goal
        )
        shown = fits["typical"].argmax()
        tables["choices"].append(choices.assign(condition=name))
        tables["fits"].append(fits.assign(condition=name))
        tables["maps"].append(
            special_cases.choice_maps(name, model, task, played[shown], fitted[shown])
        )
    job.write_simulated(**{name: pd.concat(parts) for name, parts in tables.items()})
