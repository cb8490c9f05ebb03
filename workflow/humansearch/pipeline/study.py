"""The checked config, as the rules ask about it."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from snakemake.logging import logger

from humansearch.data import OWN_FILE, SIMULATED
from humansearch.pipeline import jobs
from humansearch.pipeline.bandits import BANDIT, Bandits, is_bandit
from humansearch.pipeline.claims import Claims
from humansearch.pipeline.config_check import check_config
from humansearch.pipeline.figures import ON_LISTED_DATASETS, Figures
from humansearch.pipeline.lab import Lab
from humansearch.pipeline.pooling import Pooling
from humansearch.pipeline.scope import Scope, Settings
from humansearch.pipeline.sources import Sources, sources_of
from humansearch.pipeline.strategies import Strategies

PUBLIC = "public"


def any_of(names: Iterable[str]) -> str:
    """A wildcard's pattern. With no names it matches nothing."""
    return f"(?:{'|'.join(map(re.escape, names)) or '(?!)'})"


class Study:
    def __init__(self, config: dict[str, Any], root: Path) -> None:
        check_config(config, root / "workflow/schemas/config.schema.yaml")
        self.config = config
        self.sources = Sources(config)
        self.claims = Claims(root / "resources/claims")
        self.figures = Figures(root, config)

    def job(self, step: str, settings: Callable[[Any], dict], **options: Any) -> dict[str, Any]:
        """A rule's params; see `jobs.job`."""

        def simulated(wildcards: Any) -> bool:
            name = wildcards.get("dataset") or wildcards.get("scope")
            return bool(name) and self.is_simulated(self.scope(name).dataset)

        return jobs.job(step, settings, simulated=simulated, **options)

    def is_simulated(self, dataset: str) -> bool:
        entry = self.dataset(dataset)
        return entry["source"] == SIMULATED or entry.get("file", {}).get("simulated", False)

    def own_datasets(self) -> list[str]:
        return [name for name, d in self.config["datasets"].items() if d["source"] == OWN_FILE]

    def datasets_pattern(self, *origins: str, agents: str = "general") -> str:
        """An origin is SIMULATED, OWN_FILE or PUBLIC."""
        return any_of(
            name
            for name, dataset in self.config["datasets"].items()
            if (PUBLIC if dataset["source"] in self.config["sources"] else dataset["source"])
            in origins
            and (BANDIT if is_bandit(dataset) else dataset.get("agents", "general")) == agents
        )

    def chunked_pattern(self) -> str:
        return any_of(name for name, d in self.config["datasets"].items() if d.get("chunks", 1) > 1)

    def wildcard_patterns(self) -> dict[str, str]:
        dataset = any_of(self.config["datasets"])
        return {
            "file": any_of(source["file"] for source in self.config["sources"].values()),
            "dataset": dataset,
            "scope": rf"{dataset}(?:/variants/{any_of(self.config['variants'])}|/chunks/\d+)?",
            "model": any_of(self.config["models"]),
            "pooled": any_of(self.config["hierarchical"]["models"]),
            "claims": any_of(self.claims.names()),
        }

    def dataset(self, name: str) -> Settings:
        return self.config["datasets"][name]

    def scope(self, name: str) -> Scope:
        name, _, chunk = name.partition("/chunks/")
        dataset, _, variant = name.partition("/variants/")
        return Scope(self.config, dataset, variant or None, int(chunk) if chunk else None)

    def lab(self, wildcards: Any) -> Lab:
        return Lab(self.scope(wildcards.get("dataset") or wildcards.scope))

    def strategies(self, dataset: str) -> Strategies:
        return Strategies(self.scope(dataset))

    def plan(self, wildcards: Any) -> Strategies:
        return self.strategies(wildcards.dataset)

    def pooling(self, wildcards: Any) -> Pooling:
        return Pooling(self.scope(wildcards.dataset))

    def available(self, dataset: str) -> bool:
        needed = [] if dataset == SIMULATED else sources_of(self.dataset(dataset))
        return all(map(self.sources.available, needed))

    def wanted(self, dataset: str, target: str) -> bool:
        """Whether the config asks for this part of the study on this dataset. An empty list turns
        off the part's own simulations too."""
        if target not in ON_LISTED_DATASETS:
            return True
        listed = self.config[target]["datasets"]
        return dataset in listed or (dataset == SIMULATED and bool(listed))

    def runs(self, dataset: str, target: str) -> bool:
        if not self.wanted(dataset, target):
            return False
        if target in ON_LISTED_DATASETS or dataset == SIMULATED:
            return self.available(dataset)
        return self.has_trials(dataset)

    def has_trials(self, dataset: str) -> bool:
        source = self.dataset(dataset)["source"]
        return source in (SIMULATED, OWN_FILE) or self.sources.available(source)

    def files_of(self, target: str) -> list[str]:
        """Names each dataset's measures too, so that a target fails without its data, where
        `all` carries on."""
        files = [
            entry.path(extension)
            for entry in self.figures.entries
            if entry.draw and entry.target == target and self.wanted(entry.dataset, target)
            for extension in ("png", "pdf")
        ]
        for name in self.claims.names():
            if self.claims.target(name) == target:
                tables = self.claims.measures(name).items()
                files += [path for dataset, path in tables if self.wanted(dataset, target)]
                files.append(f"results/claims/{name}.csv")
        return files

    def subsampled(self) -> list[str]:
        return [name for name, d in self.config["datasets"].items() if d["people_per_condition"]]

    def if_comparable(self, result: str) -> list[str]:
        """The published folds can be matched only with the mirror, and with every finisher."""
        settings = self.config["benchmarks"]
        published = self.sources.mirror / settings["published_fits"]
        dataset = self.dataset(settings["crossval_dataset"])
        if published.is_file() and not (dataset["select"] or dataset["people_per_condition"]):
            return [result]
        logger.warning(f"Warning: skipping {result}. It needs {published} and all 80 finishers.")
        return []

    def trial_settings(self, name: str) -> Settings:
        dataset = self.dataset(name)
        keys = ("task", "select", "people_per_condition")
        return {key: dataset[key] for key in keys} | {
            "source": self.sources.identity(dataset["source"]),
            "conditions": list(dataset.get("true_length_scales", ())),
        }

    def grid_inputs(self, name: str) -> dict[str, str]:
        published = self.dataset(name).get("published_grids", {})
        return {f"published.{key}": self.sources.raw_path(each) for key, each in published.items()}

    def grid_settings(self, name: str) -> Settings:
        published = self.dataset(name).get("published_grids", {})
        sources = {key: self.sources.identity(source) for key, source in published.items()}
        return self.strategies(name).world() | {"sources": sources}

    def measures_for(self, claims: str) -> dict[str, str]:
        return {
            f"measures.{dataset}": path
            for dataset, path in self.claims.measures(claims).items()
            if self.runs(dataset, self.claims.target(claims))
        } | {f"readings.{s.name}": s.path("measures.csv") for s in self._readings_of(claims)}

    def judge_settings(self, claims: str) -> Settings:
        readings = {s.name: (s.dataset, s.label) for s in self._readings_of(claims)}
        return {"subsampled": self.subsampled(), "readings": readings}

    def _readings_of(self, claims: str) -> list[Scope]:
        return [
            Scope(self.config, dataset, variant)
            for dataset in self.claims.varied(claims)
            if self.runs(dataset, self.claims.target(claims))
            for variant in self.scope(dataset).readings()
        ]

    def report_inputs(self) -> dict[str, str]:
        inputs = {f"ledgers.{name}": f"results/claims/{name}.csv" for name in self.claims.names()}
        for entry in self.figures.entries:
            if entry.draw and self.runs(entry.dataset, entry.target):
                for extension in ("png", "pdf"):
                    inputs[f"{extension}.{entry.key}"] = entry.path(extension)
                inputs |= {f"shown.{path}": f"results/{path}" for path in entry.shown()}
        for name, dataset in self.config["datasets"].items():
            if is_bandit(dataset):
                inputs |= Bandits(self.config).reported(name) if self.runs(name, "bandits") else {}
                continue
            analysed, fitted = self.runs(name, "strategies"), list(dataset["fit"])
            if analysed:
                inputs[f"set_aside.{name}"] = self.strategies(name).path("exclusions")
                fitted += self.strategies(name).models
            if self.runs(name, "adaptation"):
                inputs[f"set_aside.{name}"] = self.strategies(name).path("exclusions")
            if self.runs(name, "hierarchical"):
                for table in ("conclusions", "diagnostics", "distance"):
                    inputs[f"pooled_{table}.{name}"] = Pooling(self.scope(name)).path(
                        f"{table}.csv"
                    )
            used = fitted or dataset["cross_validate"] or self.runs(name, "adaptation")
            if used and self.has_trials(name):
                for table in ("people", "exclusions"):
                    inputs[f"{table}.{name}"] = self.scope(name).path(f"{table}.csv")
                fits = self.scope(name).model_tables(fitted, dataset["cross_validate"])
                inputs |= {f"fitted.{path}": path for path in fits.values()}
        return inputs

    def report_settings(self) -> Settings:
        return {
            "config": self.config,
            "warnings": self.sources.warnings(),
            "figures": [entry.for_report() for entry in self.figures.entries],
        }
