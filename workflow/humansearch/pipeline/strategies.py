"""The paths and settings of the rules that run chapters 2 to 4 on one dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from humansearch.data import SIMULATED
from humansearch.pipeline.scope import Scope, Settings

TYPE_TABLES = ("ranks", "members", "centres", "criteria", "stability")


@dataclass(frozen=True)
class Strategies:
    scope: Scope

    @property
    def _own(self) -> Settings:
        return self.scope.config["strategies"]

    @property
    def _dataset(self) -> Settings:
        return self.scope.config["datasets"][self.scope.dataset]

    @property
    def models(self) -> list[str]:
        return ["general", *self._own["ablations"], *self._own["rivals"]]

    def path(self, table: str) -> str:
        return self.scope.path(f"strategies/{table}.csv")

    def fits(self) -> dict[str, str]:
        return self.scope.model_tables(self.models, [])

    def world(self) -> Settings:
        """What it takes to play this dataset's grids."""
        return self.scope.world() | {"reward_noise_sd": self._dataset.get("reward_noise_sd", 1)}

    def general(self) -> Settings:
        return self.scope.fit_settings("general") | self.world()

    def describing(self) -> Settings:
        goal = {"exploiting_goal": self._own["exploiting_goal"], "task": self._dataset["task"]}
        return self.scope.config["full_explore"] | goal

    def all_models(self) -> Settings:
        return self.world() | {"models": self.scope.settings_of(self.models)}

    def cohort_settings(self) -> Settings:
        model = self.general()["model"]
        # How agents are fitted must not change how they play.
        playing = (
            "components",
            "custom",
            "free_length_scale",
            "uncertainty",
            "local",
            *self.scope.config["gp"],
        )
        return self.world() | {
            "model": {key: model[key] for key in playing if key in model}
            | {"probability_floor": 0},
            "cohort": self.scope.config["cohort"],
            "people_per_condition": self._dataset["people_per_condition"],
        }

    def evolution_settings(self) -> Settings:
        settings = self.general()
        evolving = settings["model"] | {"optimiser": "evolution"}
        return settings | {"model": evolving, "people": self._own["evolution_people"]}

    def type_settings(self) -> Settings:
        return self._own["clusters"] | {"seed": self.scope.config["seed"]}

    def null_settings(self) -> Settings:
        keys = ("largest_k", "bic_starts", "covariance_floor")
        mixtures = {key: self._own["clusters"][key] for key in keys}
        return self.general() | mixtures | {"populations": self._own["null_populations"]}

    def measure_inputs(self) -> dict[str, str]:
        inputs = {name: self.path(name) for name in ("choices", "people", "last_round", "null")}
        inputs |= {f"twins.{name}": self.path(f"twins/{name}") for name in ("people", "fits")}
        inputs |= {f"types.{name}": self.path(f"types/{name}") for name in TYPE_TABLES}
        if self._dataset["source"] == SIMULATED:  # checks of the method need running only once
            inputs |= {"agents": self.path("agents/fits"), "evolved": self.path("twins/evolved")}
        return inputs | self.fits()

    def measure_settings(self) -> Settings:
        return self._resampling() | {
            "ablations": self._own["ablations"],
            "labels": self._labels(self.models),
            "compare_k": self._own["clusters"]["compare_k"],
            "l1": self.scope.config["general"]["l1"],
        }

    def development_inputs(self) -> dict[str, str]:
        development = self.scope.config["development"]
        inputs, last = self.scope.model_tables(development["models"], []), development["models"][-1]
        for variant in development["variants"]:
            inputs[f"fits.{last}.{variant}"] = replace(self.scope, variant=variant).table(
                "fits", last
            )
        return inputs | {"people": self.scope.path("people.csv")}

    def development_settings(self) -> Settings:
        development, variants = self.scope.config["development"], self.scope.config["variants"]
        labels, last = self._labels(development["models"]), development["models"][-1]
        for name in development["variants"]:
            labels[f"{last}.{name}"] = f"{labels[last]}; {variants[name]['label'].lower()}"
        return self._resampling() | {"adults": development["adults"], "labels": labels}

    def _labels(self, models: Sequence[str]) -> dict[str, str]:
        return {model: self.scope.config["models"][model]["label"] for model in models}

    def _resampling(self) -> Settings:
        config = self.scope.config
        return {"seed": config["seed"], "resamples": config["bootstrap_resamples"]}
