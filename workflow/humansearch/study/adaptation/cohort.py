"""Particle filters in the places of chapter 6's participants, as an ordinary dataset."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.io.trials import in_standard_order
from humansearch.study.adaptation.particles.experiment import Experiment, Run, agent_names
from humansearch.study.adaptation.settings import Filter


def simulate_cohort(
    experiment: Experiment, models: Mapping[str, Filter], people: Mapping[str, int]
) -> dict[str, pd.DataFrame]:
    """The `trials` and the `grids`. Each condition deals its agents to the models in turn."""
    trials, grids = [], []
    for condition, count in people.items():
        names, kinds = agent_names(condition, count), experiment.kinds(condition)
        for place, (name, model) in enumerate(models.items()):
            for _, run in experiment.play({name: model}, condition, names[place :: len(models)]):
                numbers = pd.DataFrame({"round": range(1, len(kinds) + 1), "block": kinds})
                rounds = pd.DataFrame({"participant": run.agents}).merge(numbers, how="cross")
                trials.append(_trials(run, rounds, experiment, condition).assign(true_type=name))
                rewards = np.asarray(run.boards.rewards).reshape(len(rounds), -1)
                table = experiment.task.grid_table(rounds, rewards, stand_in=False)
                grids.append(table.assign(brightness=run.boards.features.ravel()))
    return {"trials": in_standard_order(pd.concat(trials)), "grids": pd.concat(grids)}


def _trials(run: Run, rounds: pd.DataFrame, experiment: Experiment, condition: str) -> pd.DataFrame:
    table = rounds.merge(pd.DataFrame({"trial": range(1, experiment.choices + 1)}), how="cross")
    x, y = np.divmod(run.moves.tiles.ravel(), experiment.task.height)
    made = {"x": x, "y": y, "reward": run.rewards().ravel(), "revealed": False}
    return table.drop(columns="block").assign(**made, condition=condition, block=table["block"])
