"""What the report on a user's own data compares, and the files of its run."""

from dataclasses import dataclass
from typing import Any

from humansearch.runner.code import digest
from humansearch.study.compared import compared_models, left_out, serving
from humansearch.study.pooling.wiring import Pooling
from humansearch.study.scope import Scope
from humansearch.tasks.settings import task_module

READ = ("trials", "exclusions", "missed", "rows", "warnings")
# A run publishes these tables, whatever its task and models.
OF_EVERY_RUN = ("trials", "exclusions", "missed", "rows")
OF_EVERY_REPORT = ("intervals", "regressors", "selection", "contrasts", "checks")
RECOVERY = ("parameters", "models", "agents")
POOLED = ("population", "people", "diagnostics", "distance")


@dataclass(frozen=True)
class LabReport:
    scope: Scope

    @property
    def models(self) -> list[str]:
        """The first is the one reported on."""
        return compared_models(self.scope)

    @property
    def labels(self) -> dict[str, str]:
        return self.scope.config.labels(self.models)

    @property
    def is_clustered(self) -> bool:
        return "general" in self.models

    @property
    def _of_task(self) -> Any:
        return task_module(self.scope.entry.task, "results")

    @property
    def _entries(self) -> list[Any]:
        return [self.scope.for_task.models[name] for name in self.models]

    def digests(self, *names: str) -> list[str]:
        """Of these tables, as they were read from the user's files."""
        return [digest(f"{self.scope.entry.already_read}/{name}.csv") for name in names]

    def games(self) -> dict[str, str]:
        file = self.scope.entry.file
        return {"games": self.scope.path("games.csv")} if file and file.games else {}

    def selection_inputs(self) -> dict[str, str]:
        return self.scope.model_tables(self.models) | {
            f"{group}.{name}": self.scope.table(folder, name)
            for group, folder in self._of_task.HELD_OUT.items()
            for name in self.models
        }

    def task_inputs(self) -> dict[str, str]:
        """The tables that the task's own plots draw."""
        return {
            f"of_task.{name}": self.scope.path(f"{table}.csv")
            for name, table in self._of_task.drawn(self._entries).items()
        }

    def published(self, only: str | None = None) -> list[str]:
        """The files that a run puts in its folder, apart from figures/. `only` is "fits" or
        "crossval" for a run that stops there."""
        entry, models = self.scope.entry, self.models
        if only == "fits" and not entry.models:
            models = models[: self._of_task.FITTED_ALONE]
        folders = ["fits", only] if only else ["fits", "crossval", *self._of_task.HELD_OUT.values()]
        tables = [f"{folder}/{name}" for folder in dict.fromkeys(folders) for name in models]
        tables += OF_EVERY_RUN
        if entry.user_file.tiles:
            tables.append("features")
        if entry.user_file.games:
            tables.append("games")
        return [f"{name}.csv" for name in tables] + ([] if only else self._of_report())

    def _of_report(self) -> list[str]:
        tables = [
            *OF_EVERY_REPORT,
            *(f"recovery/{name}" for name in RECOVERY),
            *self._of_task.drawn(self._entries).values(),
            *self._of_task.undrawn(self._entries),
        ]
        if self.is_clustered:
            tables += ["types/centres", "types/members"]
        if pooled := Pooling(self.scope).pooled:
            tables += [f"hierarchical/{name}" for name in POOLED]
        posteriors = [f"hierarchical/{name}.nc" for name in pooled]
        return [*(f"{name}.csv" for name in tables), *posteriors, "report.html"]


class Lab(LabReport):
    def unfit(self, models: list[str]) -> list[str]:
        return [name for name in models if name not in serving(self.scope, models)]

    @property
    def left_out(self) -> list[str]:
        return left_out(self.scope)

    @property
    def pooled(self) -> list[str]:
        return Pooling(self.scope).pooled

    @property
    def pooled_scores(self) -> int:
        return Pooling(self.scope).scores_per_choice

    @property
    def folds(self) -> int | str:
        return self.scope.for_task.folds

    def report_inputs(self) -> dict[str, str]:
        made = [name for name in self.published() if name.endswith(".csv")]
        return {name: self.scope.path(name) for name in [*made, "warnings.csv"]}
