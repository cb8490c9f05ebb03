"""The settings of the rules that run chapter 6."""

from dataclasses import dataclass
from itertools import product

from humansearch.pipeline.scope import Scope, Settings

# A dataset whose `agents` key says this is played by particle filters.
FILTERS = "particle_filter"
FOLDER = "results/simulated/adaptation"


@dataclass(frozen=True)
class Adaptation:
    config: Settings

    @property
    def _own(self) -> Settings:
        return self.config[FILTERS]

    def experiment(self, dataset: str | None = None) -> Settings:
        task = self.config["datasets"][dataset or self._own["task_of"]]["task"]
        design = {key: self.config["cohort"][key] for key in ("rounds", "choices", "peak")}
        return {"task": task, "design": design, "seed": self.config["seed"]}

    def model(self, changes: Settings) -> Settings:
        settings = self._own["settings"] | changes
        kept = {key: settings[key] for key in self._own["settings"]}
        return kept | {"prior": self._own["priors"][settings["prior"]]}

    def _models(self, names: list[str]) -> dict[str, Settings]:
        return {name: self.model(self._own["models"][name]) for name in names}

    def agent_settings(self) -> Settings:
        return self.experiment() | {"models": self._models(self._own["run"])}

    def cohort_settings(self, dataset: str) -> Settings:
        cohort, most = self._own["cohort"], self.config["datasets"][dataset]["people_per_condition"]
        people = {name: min(count, most or count) for name, count in cohort["people"].items()}
        models = {n: m | {"agents": None} for n, m in self._models(cohort["models"]).items()}
        return self.experiment(dataset) | {"models": models, "people": people}

    def cells(self, particles: int) -> list[Settings]:
        """The map's settings at one particle count. With no resampling there is no jitter."""
        own = self._own["map"]
        schemes = dict.fromkeys(
            (threshold, jitter if threshold else 0)
            for threshold, jitter in product(own["thresholds"], own["jitters"])
        )
        return [
            {
                "model": f"{prior} {particles} {threshold:g} {jitter:g}",
                "prior": prior,
                "particles": particles,
                "threshold": threshold,
                "jitter": jitter,
            }
            for prior, (threshold, jitter) in product(own["priors"], schemes)
        ]

    def map_settings(self, particles: int) -> Settings:
        agents = {"agents": self._own["map"]["agents"]}
        models = {cell["model"]: self.model(cell | agents) for cell in self.cells(particles)}
        return self.experiment() | {"models": models}

    def map_tables(self) -> dict[str, str]:
        counts = self._own["map"]["particles"]
        return {f"map.{count}": f"{FOLDER}/map/{count}.csv" for count in counts}

    def effect_settings(self) -> Settings:
        models = self._models(self._own["run"])
        uncounted = {name: model | {"agents": None} for name, model in models.items()}
        pairs = [
            (name, other)
            for (name, model), (other, plain) in product(uncounted.items(), repeat=2)
            if model["recall"] and model | {"recall": 0} == plain
        ]
        usual = {key: self._own["settings"][key] for key in ("recount", "forgetting")}
        readings = [
            (name, other)
            for (name, model), (other, plain) in product(uncounted.items(), repeat=2)
            if model != plain and model | usual == plain
        ]
        return {
            "readings": readings,
            "labels": {name: self._own["models"][name]["label"] for name in models},
            "memory_pairs": pairs,
            "cells": [cell for n in self._own["map"]["particles"] for cell in self.cells(n)],
        }

    def type_settings(self, dataset: str) -> Settings:
        clusters = self.config["strategies"]["clusters"] | {"seed": self.config["seed"]}
        return Scope(self.config, dataset).fit_settings("general") | {"clusters": clusters}

    def block_settings(self, dataset: str) -> Settings:
        return {
            "features": self.config["datasets"][dataset]["task"].get("features", []),
            "seed": self.config["seed"],
            "resamples": self.config["bootstrap_resamples"],
        }
