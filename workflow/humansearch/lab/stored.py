"""A folder that `fit` made, opened for further work."""

from dataclasses import dataclass
from pathlib import Path

from humansearch.errors import StudyError
from humansearch.lab import engine
from humansearch.lab.engine import Settings
from humansearch.lab.options import DATASET, FitOptions, anchored, with_models
from humansearch.lab.output import SETTINGS
from humansearch.lab.report.wiring import Lab
from humansearch.settings.data import ANY_CONDITION
from humansearch.settings.section import layered
from humansearch.study.config_check import over_defaults
from humansearch.study.scope import Scope


@dataclass(frozen=True)
class Stored:
    folder: Path
    changes: Settings

    @classmethod
    def at(cls, folder: Path, config: Settings | str | Path | None, model: str | None) -> "Stored":
        """Its models are `model`, or else the one that it featured, and then its other fitted
        ones."""
        for name in (SETTINGS, "trials.csv"):
            if not (folder / name).is_file():
                raise StudyError(
                    f"{folder} has no {name}. Name a folder that `humansearch fit` made."
                )
        stored = _migrated(engine.read_config(folder / SETTINGS))
        found = cls(folder, anchored(layered(stored, engine.read_config(config))))
        fitted = [name for name in Lab(found.scope).models if found.table(f"fits/{name}").is_file()]
        options = FitOptions(
            bandit=found.scope.entry.is_bandit, models=[*filter(None, [model]), *fitted]
        )
        return cls(folder, anchored(with_models(found.changes, options)))

    @property
    def scope(self) -> Scope:
        config = over_defaults(self.changes)
        if DATASET not in config.datasets:
            raise StudyError(f"{self.folder / SETTINGS} is not one that `humansearch fit` wrote.")
        return Scope(config, DATASET)

    def table(self, name: str) -> Path:
        return self.folder / f"{name}.csv"

    def features(self) -> Path:
        """A folder of the first format has them only among its working files."""
        found = self.table("features")
        return found if found.is_file() else self.table(f".humansearch/results/{DATASET}/features")


def _migrated(changes: Settings) -> Settings:
    """The first two formats did not record the values that they took for granted."""
    entry = changes.get("datasets", {}).get(DATASET, {})
    task = entry.get("task", {})
    if not task or "used" in entry or ("arms" in task and not task.get("points")):
        return changes
    task = {"reward_centre": 50, "reward_scale": 100} | task
    scales = {} if "arms" in task else entry.get("true_length_scales", {ANY_CONDITION: 2})
    own = {"task": task, "true_length_scales": scales}
    return layered(changes, {"datasets": {DATASET: own}})
