"""Which models are ranked on a dataset, and by which folds."""

from collections.abc import Iterator
from dataclasses import replace

from humansearch.study.compared import serving
from humansearch.study.config import Config
from humansearch.study.config_names import unknown
from humansearch.study.extended.settings import EXTENDED
from humansearch.study.scope import Scope


def faults(config: Config) -> Iterator[str]:
    optional = [name for name in config.labels() if name not in ("general", EXTENDED)]
    return unknown("leaderboard.leave_out", config.leaderboard.leave_out, optional)


class Ranking:
    def __init__(self, scope: Scope) -> None:
        board = scope.config.leaderboard
        usual = scope.for_task
        self.models = serving(scope, [name for name in usual.models if name not in board.leave_out])
        self.scheme = board.folds.get(scope.dataset) or usual.folds
        # With one probability floor for all.
        self.levelled = replace(scope, variant=board.variant)
        # The study's folds serve where they are the same.
        self._folder = "crossval" if self.scheme == usual.folds else "folds"

    def folds(self, model: str) -> str:
        return self.levelled.table(self._folder, model)


def all_folds(config: Config, datasets: list[str]) -> dict[str, str]:
    """The leaderboard's held-out losses, as folds.DATASET/MODEL."""
    rankings = {name: Ranking(Scope(config, name)) for name in datasets}
    return {
        f"folds.{name}/{model}": ranking.folds(model)
        for name, ranking in rankings.items()
        for model in ranking.models
    }


def roles(config: Config, datasets: list[str]) -> dict[str, str]:
    """What each is to the extended model, of those that it can be fitted to."""
    return {
        name: "development" if name in config.leaderboard.development else "confirmation"
        for name in datasets
        if EXTENDED in Scope(config, name).for_task.models
    }
