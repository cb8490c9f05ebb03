"""Particle filters in the places of chapter 6's participants, and their grids."""

import numpy as np
import pandas as pd

from humansearch.io.trials import in_standard_order
from humansearch.runner.job import Job
from humansearch.study.adaptation.particles.experiment import Experiment, agent_names
from humansearch.study.adaptation.settings import Filter, FilterWorld


def main(
    job: Job,
    world: FilterWorld,
    models: dict[str, Filter],
    people: dict[str, int],
    most: int | None,
) -> None:
    """Each condition deals its agents to the models in turn."""
    experiment = Experiment(world)
    turns = pd.DataFrame({"trial": range(1, world.design.choices + 1)})
    trials, grids = [], []
    for condition, count in people.items():
        names = agent_names(condition, min(count, most or count))
        kinds = experiment.kinds(condition)
        numbers = pd.DataFrame({"round": range(1, len(kinds) + 1), "block": kinds})
        for place, (name, model) in enumerate(models.items()):
            for _, run in experiment.play({name: model}, condition, names[place :: len(models)]):
                rounds = pd.DataFrame({"participant": run.agents}).merge(numbers, how="cross")
                table = rounds.merge(turns, how="cross")
                block = table.pop("block")  # it follows the standard columns
                x, y = np.divmod(run.moves.tiles.ravel(), experiment.task.height)
                made = table.assign(x=x, y=y, reward=run.rewards().ravel(), revealed=False)
                trials.append(made.assign(condition=condition, block=block, true_type=name))
                rewards = np.asarray(run.boards.rewards).reshape(len(rounds), -1)
                tiles = experiment.task.grid_table(rounds, rewards, stand_in=False)
                grids.append(tiles.assign(brightness=run.boards.features.ravel()))
    job.write(
        trials=in_standard_order(pd.concat(trials)),
        grids=pd.concat(grids),
        exclusions=pd.DataFrame(columns=["participant", "reason"]),
    )
