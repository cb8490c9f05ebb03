"""A dataset, a variant of it, or a chunk of its people: its paths, and each rule's settings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from humansearch.data import OWN_FILE
from humansearch.pipeline.own_files import component

Settings = dict[str, Any]


@dataclass(frozen=True)
class Scope:
    config: Settings
    dataset: str
    variant: str | None = None
    chunk: int | None = None

    @property
    def name(self) -> str:
        if self.chunk:
            return f"{self.dataset}/chunks/{self.chunk}"
        return f"{self.dataset}/variants/{self.variant}" if self.variant else self.dataset

    @property
    def main(self) -> "Scope":
        return replace(self, variant=None)

    @property
    def trials(self) -> str:
        return self.main.path("trials.csv")

    @property
    def _entry(self) -> Settings:
        return self.config["datasets"][self.dataset]

    def observed(self) -> dict[str, str]:
        """What a model reads: the trials, and the grids if their tiles have features."""
        if not self._entry["task"].get("features"):
            return {"trials": self.trials}
        file = "features.csv" if self._entry["source"] == OWN_FILE else "grids.csv"
        return {"trials": self.trials, "grids": f"results/{self.dataset}/{file}"}

    def chunks(self, file: str) -> dict[str, str]:
        numbers = range(1, self._entry["chunks"] + 1)
        return {f"chunks.{n}": replace(self, chunk=n).path(file) for n in numbers}

    def path(self, file: str) -> str:
        return f"results/{self.name}/{file}"

    def with_variants(self, variants: Sequence[str]) -> list["Scope"]:
        return [self.main, *(replace(self, variant=variant) for variant in variants)]

    def readings(self) -> list[str]:
        """The variants that repeat the whole analysis, and that the source may have meant."""
        variants = self.config["variants"]
        return [v for v in self.config["sensitivity"]["variants"] if variants[v].get("reading")]

    @property
    def label(self) -> str:
        return self._changes().get("label", "Main settings")

    def labels(self, variants: Sequence[str]) -> dict[str, str]:
        return {scope.name: scope.label for scope in self.with_variants(variants)}

    def points(self) -> dict[str, float]:
        """How many points of reward make one unit of each of the GP's scores."""
        scale = self._varied(self._entry, "task")["reward_scale"]
        squared = self._varied(self.config, "general")["uncertainty"] == "variance"
        return {"reward": scale, "uncertainty": scale**2 if squared else scale}

    def table(self, folder: str, model: str) -> str:
        return self._owner(model).path(f"{folder}/{model}.csv")

    def model_tables(self, fitted: Sequence[str], validated: Sequence[str]) -> dict[str, str]:
        wanted = {"fits": fitted, "crossval": validated}
        return {
            f"{kind}.{m}": self.table(kind, m) for kind, models in wanted.items() for m in models
        }

    def world(self) -> Settings:
        """The task as the models see it, and the seed."""
        sections = {key: self._varied(self._entry, key) for key in ("task", "true_length_scales")}
        return sections | {"seed": self.config["seed"]}

    def fit_settings(self, model: str) -> Settings:
        family = self.config["models"][model]["family"]
        if self._changes().get("family", family) != family:
            return self.main.fit_settings(model)
        entry = {
            key: value for key, value in self.config["models"][model].items() if key != "label"
        }
        gp = _layered(self.config["gp"], self._entry.get("gp", {}))
        gp = _layered(gp, self._changes().get("gp", {}))
        if entry["family"] != "general":  # the others fit their own length-scale
            gp = {"noise_variance": gp["noise_variance"]}
        spec = entry | gp | self._varied(self.config, entry["family"])
        if custom := [c for c in spec.get("components", ()) if c in self.config["components"]]:
            spec["custom"] = {name: component(self.config["components"][name]) for name in custom}
        settings = self.world() | {"model": spec}
        # Nothing else draws, so a new seed refits nothing.
        if spec.get("optimiser") != "evolution" and spec.get("hyperparameters") != "slice":
            settings["seed"] = 0
        return settings

    def crossval_settings(self, model: str) -> Settings:
        return self.fit_settings(model) | {"within": self._entry["cross_validate_within"]}

    def settings_of(self, models: Sequence[str]) -> Settings:
        return {model: self.fit_settings(model) for model in models}

    def cluster_settings(self) -> Settings:
        settings = self.config["clusters"] | {"seed": self.config["seed"]}
        return settings | {"other_floors": []} if self.variant else settings

    def measure_inputs(self) -> dict[str, str]:
        inputs = self.model_tables(self._entry["fit"], self._entry["cross_validate"])
        inputs["people"] = self.main.path("people.csv")
        clustered = self.config["clusters"]["model"]
        if clustered in self._entry["fit"]:
            for table in ("ranks", "members"):
                inputs[table] = self._owner(clustered).path(f"clusters/{table}.csv")
        return inputs

    def measure_settings(self) -> Settings:
        return {
            "seed": self.config["seed"],
            "resamples": self.config["bootstrap_resamples"],
            "compare_by_aic": self._entry["compare_by_aic"],
            "clustered": self.config["clusters"]["model"],
            "other_scalings": not self.variant,
            "points": self.points(),
        }

    def _owner(self, model: str) -> "Scope":
        """A variant that leaves a model's settings alone reuses the main results."""
        return self.main if self.fit_settings(model) == self.main.fit_settings(model) else self

    def _changes(self) -> Settings:
        return self.config["variants"][self.variant] if self.variant else {}

    def _varied(self, parent: Settings, key: str) -> Settings:
        return _layered(parent[key], self._changes().get(key, {}))


def _layered(base: Settings, changes: Settings) -> Settings:
    return base | {
        key: _layered(base[key], value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }
