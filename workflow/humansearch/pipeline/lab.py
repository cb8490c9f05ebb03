"""The paths and settings of the rules that report on a user's own data."""

from dataclasses import dataclass

from humansearch.pipeline import own_files
from humansearch.pipeline.bandits import Bandits, is_bandit
from humansearch.pipeline.pooling import Pooling
from humansearch.pipeline.scope import Scope, Settings
from humansearch.pipeline.strategies import Strategies

SHARED_TABLES = {
    "trials": "trials",
    "exclusions": "exclusions",
    "missed": "missed",
    "warnings": "warnings",
    "intervals": "intervals",
    "recovered": "recovery/parameters",
    "confusion": "recovery/models",
}


@dataclass(frozen=True)
class Lab:
    scope: Scope

    @property
    def entry(self) -> Settings:
        return self.scope.config["datasets"][self.scope.dataset]

    @property
    def _bandits(self) -> Bandits:
        return Bandits(self.scope.config)

    @property
    def labels(self) -> dict[str, str]:
        """Of the models that are compared. The first is the one reported on."""
        config = self.scope.config
        if is_bandit(self.entry):
            return self._bandits.fit_settings()["labels"]
        return {
            name: config["models"][name]["label"] for name in ["general", *config["lab"]["rivals"]]
        }

    def reading(self, key: str) -> Settings:
        """For the rule that reads the file under this key."""
        kept = ("file", "task", "true_length_scales", "select", "people_per_condition")
        return {
            "dataset": {name: value for name, value in self.entry.items() if name in kept},
            "digest": own_files.digest(self.entry["file"][key]),
            "fewest_tiles": self.scope.config["strategies"]["fewest_tiles"],
        }

    def fits(self) -> dict[str, str]:
        return {f"fits.{name}": self.scope.path(f"fits/{name}.csv") for name in self.labels}

    def selection_inputs(self) -> dict[str, str]:
        held_out = {f"held_out.{n}": self.scope.path(f"last_round/{n}.csv") for n in self.labels}
        return self.fits() | held_out

    def recovery_settings(self) -> Settings:
        config = self.scope.config
        shared = {"people": config["lab"]["recovery_people"], "seed": config["seed"]}
        if is_bandit(self.entry):
            return self._bandits.fit_settings() | self._bandits.planning() | shared
        playable = [name for name in self.labels if config["models"][name]["family"] == "general"]
        noise = {
            "reward_noise_sd": self.entry.get(
                "reward_noise_sd", self.entry["task"]["reward_scale"] / 100
            )
        }
        return (
            Strategies(self.scope).world()
            | noise
            | shared
            | {"models": self.scope.settings_of(playable)}
        )

    def cluster_settings(self) -> Settings:
        return self.scope.cluster_settings() | {
            "fewest": self.scope.config["lab"]["fewest_for_clusters"]
        }

    def bandit_model(self) -> Settings:
        return next(iter(self._bandits.fit_settings()["models"].values()))

    @property
    def _pooled(self) -> bool:
        return self.scope.dataset in self.scope.config["hierarchical"]["datasets"]

    def report_inputs(self) -> dict[str, str]:
        tables = dict(SHARED_TABLES)
        if is_bandit(self.entry):
            tables |= {name: f"bandits/{name}" for name in ("selection", "rates", "by_belief")}
        else:
            tables |= {"selection": "selection", "centres": "types/centres", "people": "people"}
        if self.scope.dataset in self.scope.config["lab"]["pooled_bandits"]:
            tables |= {"median_person": "bandits/population", "pooled": "bandits/pooled_people"}
        if self._pooled:
            tables |= {
                name: f"hierarchical/{name}" for name in ("population", "diagnostics", "distance")
            }
        return self.fits() | {f"tables.{n}": self.scope.path(f"{p}.csv") for n, p in tables.items()}

    def report_settings(self) -> Settings:
        config, own = self.scope.config, {"dataset": self.entry, "labels": self.labels}
        if is_bandit(self.entry):
            own |= self._bandits.planning() | {"folds": config["bandits"]["folds"]}
        else:
            own |= {
                "model": self.scope.fit_settings("general")["model"],
                "clusters": self.cluster_settings(),
            }
        if self._pooled:
            own["pooling"] = Pooling(self.scope).plan | {"priors": config["hierarchical"]["priors"]}
        return own | {"seed": config["seed"], "recovery_people": config["lab"]["recovery_people"]}
