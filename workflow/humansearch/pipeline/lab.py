"""What the report on a user's own data compares, and the tables that it reads."""

from dataclasses import dataclass

from humansearch.pipeline.pooling import Pooling
from humansearch.pipeline.scope import Scope

SHARED_TABLES = {
    **{name: name for name in ("trials", "exclusions", "missed", "warnings", "intervals")},
    "recovered": "recovery/parameters",
    "confusion": "recovery/models",
}


@dataclass(frozen=True)
class Lab:
    scope: Scope

    @property
    def models(self) -> list[str]:
        """The first is the one reported on."""
        config, entry = self.scope.config, self.scope.entry
        return entry.models or (
            config.bandits.fit if entry.is_bandit else ["general", *config.lab.rivals]
        )

    @property
    def labels(self) -> dict[str, str]:
        return self.scope.config.labels(self.models)

    @property
    def pooled(self) -> list[str]:
        config, scope = self.scope.config, self.scope
        if scope.entry.is_bandit:
            return (scope.entry.models or config.bandits.pooling.models) * (
                scope.dataset in config.lab.pooled_bandits
            )
        return Pooling(scope).plan.fit * (scope.dataset in config.hierarchical.datasets)

    def selection_inputs(self) -> dict[str, str]:
        folder = "crossval" if self.scope.entry.is_bandit else "last_round"
        held_out = {f"held_out.{name}": self.scope.table(folder, name) for name in self.models}
        return self.scope.model_tables(self.models) | held_out

    def report_inputs(self) -> dict[str, str]:
        tables, bandit = dict(SHARED_TABLES), self.scope.entry.is_bandit
        if bandit:
            tables |= {name: f"bandits/{name}" for name in ("selection", "rates", "by_belief")}
        else:
            tables |= {"selection": "selection", "people": "people"}
        if "general" in self.models:
            tables["centres"] = "types/centres"
        if self.pooled and bandit:
            tables |= {"median_person": "bandits/population", "pooled": "bandits/pooled_people"}
        elif self.pooled:
            tables |= {
                name: f"hierarchical/{name}" for name in ("population", "diagnostics", "distance")
            }
        paths = {f"tables.{name}": self.scope.path(f"{path}.csv") for name, path in tables.items()}
        return self.scope.model_tables(self.models) | paths
