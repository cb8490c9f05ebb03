"""A user's files, and their entries in a config."""

import pandas as pd

from humansearch.io import user_trials
from humansearch.settings.data import Dataset
from humansearch.tasks.settings import task_module

GRID = pd.DataFrame(
    {
        "participant": ["007", "007", "007", "7", "7", "NA", "NA"],
        "round": [1, 1, 1, 1, 2, 1, 1],
        "trial": [1, 2, 3, 1, 1, 1, 2],
        "x": [0, 8, 4, 1, 2, 3, 3],
        "y": [0, 5, 4, 1, 2, 3, 3],
        "reward": [12.5, 99.25, 40, 51, 7, 63.5, 64],
    }
)
BANDIT = GRID.drop(columns=["x", "y"]).assign(
    arm=[1, 2, 2, 1, 1, 2, 1], reward=[0, 1, 1, 0, 1, 0, 1]
)


def entry(path, bandit=False, task=None, **file):
    task = ({"arms": 2} if bandit else {"width": 9, "height": 6}) | (task or {})
    return Dataset(source="file", task=task, file={"path": str(path)} | file)


def read(folder, content, **options):
    path = folder / "my data.csv"
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return user_trials.read(entry(path, **options))


def true_games(dataset, trials):
    return task_module(dataset.task, "true_games").read(dataset.task, dataset.user_file, trials, {})
