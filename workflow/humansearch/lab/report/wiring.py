"""What the report on a user's own data compares, and the tables that it reads."""

from dataclasses import dataclass

from humansearch.errors import StudyError
from humansearch.settings.models import BanditEntry
from humansearch.settings.setups import PoolSetup
from humansearch.study.pooling.wiring import Pooling, pool_setup
from humansearch.study.scope import Scope

READ = ("trials", "exclusions", "missed", "rows", "warnings")
SHARED_TABLES = {
    **{name: name for name in (*READ, "intervals", "selection", "contrasts")},
    "recovered": "recovery/parameters",
    "confusion": "recovery/models",
    "agents": "recovery/agents",
}


@dataclass(frozen=True)
class Lab:
    scope: Scope

    @property
    def _asked(self) -> list[str]:
        config, entry = self.scope.config, self.scope.entry
        return entry.models or (
            config.bandits.fit if entry.is_bandit else ["general", *config.lab.rivals]
        )

    def _are_acunas(self, models: list[str]) -> list[str]:
        return [
            name
            for name in models
            if isinstance(self.scope.config.bandits.models.get(name), BanditEntry)
        ]

    def unfit(self, models: list[str]) -> list[str]:
        """Those that cannot serve the design."""
        entry = self.scope.entry
        return self._are_acunas(models) if entry.is_bandit and not entry.bandit.is_two_coins else []

    @property
    def _unfit(self) -> list[str]:
        return self.unfit(self._asked)

    @property
    def left_out(self) -> list[str]:
        """Why models that were asked for cannot serve the design."""
        if not self._unfit:
            return []
        task = self.scope.entry.bandit
        return [
            f"Models left out: {', '.join(self._unfit)}. They need two arms that pay a loss or a "
            "win, "
            f"and this task has {task.arms} arms{' that pay points' * task.points}."
        ]

    @property
    def models(self) -> list[str]:
        """The first is the one reported on."""
        usual = self.scope.config.lab.bandit_models
        if (
            not (fit := [name for name in self._asked if name not in self._unfit])
            and self.scope.entry.models
        ):
            raise StudyError(f"{self.left_out[0]} Use any of: {', '.join(usual)}.")
        return fit or usual

    @property
    def labels(self) -> dict[str, str]:
        return self.scope.config.labels(self.models)

    @property
    def pooled_bandits(self) -> list[str]:
        if self.scope.entry.models or self._unfit:
            return self.models
        pooling = self.scope.config.bandits.pooling
        left_out = pooling.left_out.get(self.scope.dataset, [])
        return [name for name in pooling.models if name not in left_out]

    @property
    def pooled(self) -> list[str]:
        config, scope = self.scope.config, self.scope
        if scope.entry.is_bandit:
            return self.pooled_bandits * (scope.dataset in config.lab.pooled_bandits)
        return Pooling(scope).plan.fit * (scope.dataset in config.hierarchical.datasets)

    @property
    def pooled_scores(self) -> int:
        """How many a pooled fit keeps for each choice, at least."""
        config, entry = self.scope.config, self.scope.entry
        if entry.is_bandit:
            return 0
        models = [config.models[config.hierarchical.models[name].model] for name in self.pooled]
        layers = max((len(getattr(each, "components", ())) for each in models), default=0)
        return layers * entry.grid.width * entry.grid.height

    @property
    def pooling(self) -> PoolSetup:
        """Without types. The study's own bandits have no regressors."""
        plan, entry = Pooling(self.scope).plan, self.scope.entry
        own = {"regressors": plan.regressors, "references": plan.references} if entry.file else {}
        return pool_setup(self.scope.config, entry.is_bandit).changed(own)

    @property
    def folds(self) -> int | str:
        return self.scope.config.bandits.folds if self.scope.entry.is_bandit else "each"

    def games(self) -> dict[str, str]:
        file = self.scope.entry.file
        return {"games": self.scope.path("games.csv")} if file and file.games else {}

    def selection_inputs(self) -> dict[str, str]:
        folders = (
            {"held_out": "crossval"}
            if self.scope.entry.is_bandit
            else {"held_out": "last_round", "each_round": "crossval"}
        )
        return self.scope.model_tables(self.models) | {
            f"{group}.{name}": self.scope.table(folder, name)
            for group, folder in folders.items()
            for name in self.models
        }

    def report_inputs(self) -> dict[str, str]:
        tables, bandit = dict(SHARED_TABLES), self.scope.entry.is_bandit
        if self._are_acunas(self.models):
            tables |= {name: f"bandits/{name}" for name in ("rates", "by_belief")}
        if "general" in self.models:
            tables["centres"] = "types/centres"
        if self.pooled and bandit:
            names = {
                "median_person": "population",
                "pooled": "pooled_people",
                "population": "pooled_groups",
            }
            tables |= {key: f"bandits/{name}" for key, name in names.items()}
        elif self.pooled:
            tables |= {
                name: f"hierarchical/{name}" for name in ("population", "diagnostics", "distance")
            }
        paths = {f"tables.{name}": self.scope.path(f"{path}.csv") for name, path in tables.items()}
        return self.scope.model_tables(self.models, self.models) | paths
