"""The paths and settings of the rules that pool one dataset's people."""

from collections.abc import Sequence
from dataclasses import dataclass

from humansearch.pipeline.scope import Scope, Settings
from humansearch.pipeline.strategies import Strategies

ESTIMATE_TABLES = ("population", "people", "diagnostics", "distance")


@dataclass(frozen=True)
class Pooling:
    scope: Scope

    @property
    def _own(self) -> Settings:
        return self.scope.config["hierarchical"]

    @property
    def plan(self) -> Settings:
        return self._own["plan"] | self._own["plans"].get(self.scope.dataset, {})

    def path(self, file: str) -> str:
        return self.scope.path(f"hierarchical/{file}")

    def posteriors(self, purpose: str) -> dict[str, str]:
        """Of the models that the plan lists under this key."""
        return {f"posteriors.{model}": self.path(f"{model}.nc") for model in self.plan[purpose]}

    def held_out(self) -> dict[str, str]:
        models = self.plan["cross_validate"]
        return {f"held_out.{model}": self.path(f"held_out/{model}.csv") for model in models}

    def model_settings(self, model: str) -> Settings:
        entry, plan = self._own["models"][model], self.plan
        settings = self.scope.fit_settings(entry["model"]) | self.scope.world()
        # The pooled likelihood has no floor, and the separate fits beside it must match.
        spec = {"signed_weights": entry["signed"], "probability_floor": 0, "optimiser": "newton"}
        # A mixture stands in for chapter 4's, which knows nothing of conditions.
        regressors = plan["regressors"] if entry["types"] == 1 else []
        shared = ("priors", "scale_nodes", "most_gibibytes", "starts")
        return (
            settings
            | {key: self._own[key] for key in shared}
            | {"model": settings["model"] | spec, "types": entry["types"]}
            | {"regressors": regressors, "references": plan["references"]}
        )

    def nuts(self, model: str) -> Settings:
        return self._own["nuts"] | self._own["models"][model].get("nuts", {})

    def fit_settings(self, model: str) -> Settings:
        by_nuts = self._own["nuts_for_all"] or model in self.plan["nuts"]
        checked = model in self.plan["check"] and not by_nuts
        short = self.nuts(model) | self._own["check"] | {"most_draws": self._own["check"]["draws"]}
        return self.model_settings(model) | {
            "approximate_draws": self._own["approximate_draws"],
            "nuts": self.nuts(model) if by_nuts else None,
            "check": short if checked else None,
        }

    def described(self, purpose: str) -> Settings:
        models = self.plan[purpose]
        specs = {model: self.model_settings(model)["model"] for model in models}
        return {"models": specs, "labels": self._labels(models)}

    def conclusion_settings(self) -> Settings:
        return {
            "labels": self._labels(self.plan["cross_validate"]),
            "signed": {model: self._own["models"][model]["signed"] for model in self.plan["fit"]},
            "regressors": self.plan["regressors"],
            "true_length_scales": self.scope.world()["true_length_scales"],
        }

    def check_settings(self) -> Settings:
        draws = {"draws": self._own["predictive_draws"]}
        return Strategies(self.scope).world() | self.described("predict") | draws

    def recovery_settings(self) -> Settings:
        recovery = self._own["recovery"]
        settings = self.fit_settings(recovery["model"]) | Strategies(self.scope).world()
        nuts = self.nuts(recovery["model"]) if self._own["nuts_for_all"] else None
        counts = {key: recovery[key] for key in ("people", "replicates")}
        return settings | counts | {"nuts": nuts, "check": None}

    def _labels(self, models: Sequence[str]) -> dict[str, str]:
        return {model: self._own["models"][model]["label"] for model in models}
