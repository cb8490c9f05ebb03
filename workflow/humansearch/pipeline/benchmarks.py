"""What each benchmark case runs on."""

from dataclasses import dataclass

from humansearch.pipeline.adaptation import Adaptation
from humansearch.pipeline.pooling import Pooling
from humansearch.pipeline.scope import Scope, Settings
from humansearch.pipeline.study import Study

# Each case's key under `benchmarks` that names its dataset, and its model.
CASES = {
    "gp_prefixes": ("dataset", "general"),
    "general_fit": ("dataset", "general"),
    "gp_ucb_crossval": ("crossval_dataset", "gp_ucb"),
    "simulate": ("cohort", "general"),
    "integrated_gp": ("cohort", "general"),
    "scaling": ("cohort", "general"),
}


@dataclass(frozen=True)
class Benchmarks:
    study: Study
    names = tuple(CASES)
    tables = (*CASES, "hierarchical", "particle_filter", "structure_planner")

    def inputs(self, case: str) -> dict[str, str]:
        tables = ("trials", "truth") if CASES[case][0] == "cohort" else ("trials",)
        return {name: self._scope(case).path(f"{name}.csv") for name in tables}

    def settings(self, case: str) -> Settings:
        scope, config = self._scope(case), self.study.config
        settings = scope.crossval_settings(CASES[case][1]) | config["benchmarks"]
        if CASES[case][0] == "cohort":
            plan = self.study.strategies(scope.dataset)
            settings |= plan.world() | plan.describing()
            settings |= {"cohort": config["cohort"], "clusters": plan.type_settings()}
        return settings | {"case": case, "seed": config["seed"]}

    def pooling_settings(self) -> Settings:
        own = self.study.config["benchmarks"]
        pooling, model = Pooling(self.study.scope(own["dataset"])), own["pooled_model"]
        sampler = {"nuts": pooling.nuts(model), "pooled_draws": own["pooled_draws"]}
        return pooling.model_settings(model) | sampler

    def filter_settings(self) -> Settings:
        own, adapting = self.study.config["benchmarks"], Adaptation(self.study.config)
        model = adapting.model(own["filter"] | {"forgetting": 1, "recount": False, "recall": 0})
        return adapting.experiment() | {"model": model, "repeats": own["repeats"]}

    def planner_settings(self) -> Settings:
        config = self.study.config
        own = {"sample": config["benchmarks"]["planner_sample"]}
        return own | {"planning": config["bandits"]["planning"], "seed": config["seed"]}

    def calibration_settings(self) -> Settings:
        """The model that recovery uses, cut down to two components and a fixed GP."""
        own, pooling = self.study.config["benchmarks"], self.study.config["hierarchical"]
        settings = Pooling(self.study.scope(own["cohort"])).recovery_settings()
        small = {"components": ["reward", "local"], "hyperparameters": "fixed"}
        changes = {"model": settings["model"] | small, "types": 1, "nuts": pooling["nuts"]}
        return settings | changes | own["calibration"]

    def _scope(self, case: str) -> Scope:
        return self.study.scope(self.study.config["benchmarks"][CASES[case][0]])
