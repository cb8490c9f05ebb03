"""The checked config, as the rules ask about it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.logging import logger
from snakemake.settings.types import ConfigSettings

from humansearch.errors import StudyError
from humansearch.io import SIMULATED, USER_FILE
from humansearch.io.user_yaml import read_user_yaml
from humansearch.runner import rules
from humansearch.settings.data import Dataset
from humansearch.settings.section import layered
from humansearch.study.config import Config
from humansearch.study.config_check import checked
from humansearch.study.datasets.wiring import Sources, sources_of
from humansearch.study.extended.wiring import Ranking
from humansearch.study.per_job import PerJob, value_of
from humansearch.study.report.claim_files import Claims
from humansearch.study.report.figure_files import ALL, Figures, listed_datasets
from humansearch.study.scope import Scope

PUBLIC = "public"


def any_of(names: Iterable[str]) -> str:
    """A wildcard's pattern. With no names it matches nothing."""
    return f"(?:{'|'.join(map(re.escape, names)) or '(?!)'})"


def _plainly(function: Callable) -> Callable:
    """Snakemake shows a traceback for any error but its own."""

    @wraps(function)
    def wrapped(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except StudyError as error:
            raise WorkflowError(str(error)) from None

    return wrapped


def _with_files_read(given: Mapping[str, Any]) -> Config:
    """A lab's command has read its one dataset already, and needs no other."""
    config = checked(given)
    own = {name: entry for name, entry in config.datasets.items() if entry.file}
    if not own or any(entry.already_read for entry in own.values()):
        return config
    from humansearch.study.reading import settled  # other runs need not wait for pandas

    datasets = config.datasets | {name: settled(config, name) for name in own}
    return config.model_copy(update={"datasets": datasets})


class Study:
    def __init__(
        self, config: Mapping[str, Any], root: Path, given: ConfigSettings | None = None
    ) -> None:
        # Snakemake's own reading of a user's files drops a repeated key, and takes 007 for 7.
        given = given or ConfigSettings()
        theirs = [_plainly(read_user_yaml)(Path(path)) or {} for path in given.configfiles]
        self.config = _plainly(_with_files_read)(layered(config, *theirs, given.config))
        self.sources = Sources(self.config)
        self.claims = Claims(root / "resources/claims")
        self.figures = Figures(root, self.config)

    def job(
        self,
        step: str,
        /,
        also: Sequence[str] = (),
        untracked: Mapping[str, Any] = {},
        **settings: Any,
    ) -> dict[str, Any]:
        """A rule's params; see `runner.rules.job`."""

        def marks(wildcards: Any) -> dict[str, Any]:
            if not (wildcards.get("dataset") or wildcards.get("scope")):
                return {}
            entry = self.scope(wildcards).entry
            simulated = entry.source == SIMULATED or bool(entry.file and entry.file.simulated)
            return {"simulated": simulated, "within": entry.within}

        def for_wildcards(values: Mapping[str, Any]) -> dict[str, Any]:
            return {
                name: partial(value_of, value)
                if isinstance(value, PerJob)
                else _plainly(value)
                if callable(value)
                else value
                for name, value in values.items()
            }

        return rules.job(step, for_wildcards(settings), marks, also, for_wildcards(untracked))

    def scope(self, named: Any) -> Scope:
        """From its name, or from a rule's wildcards."""
        name = named if isinstance(named, str) else named.get("dataset") or named.scope
        name, _, chunk = name.partition("/chunks/")
        dataset, _, variant = name.partition("/variants/")
        return Scope(self.config, dataset, variant or None, int(chunk) if chunk else None)

    def datasets(self, test: Callable[[Dataset], object]) -> list[str]:
        return [name for name, dataset in self.config.datasets.items() if test(dataset)]

    def pattern(self, *origins: str, bandit: bool | None = None, agents: str = "general") -> str:
        """For a wildcard. An origin is SIMULATED, USER_FILE or PUBLIC."""
        return any_of(
            self.datasets(
                lambda each: (
                    (PUBLIC if each.source in self.config.sources else each.source) in origins
                    and bandit in (None, each.is_bandit)
                    and each.agents == agents
                )
            )
        )

    def wildcard_patterns(self) -> dict[str, str]:
        config, dataset = self.config, any_of(self.config.datasets)
        return {
            "file": any_of(self.sources.by_file),
            "dataset": dataset,
            "scope": rf"{dataset}(?:/variants/{any_of(config.variants)}|/chunks/\d+)?",
            "model": any_of(config.labels()),
            "pooled": any_of(config.hierarchical.models),
            "claims": any_of(self.claims.names()),
        }

    def wanted(self, dataset: str, target: str) -> bool:
        """Whether the config asks for this part of the study on this dataset. An empty list turns
        off the part's own simulations too."""
        listed = listed_datasets(self.config).get(target)
        return listed is None or dataset in listed or (dataset in (SIMULATED, ALL) and bool(listed))

    def runs(self, dataset: str, target: str) -> bool:
        if dataset == ALL:
            return bool(self.ranked())
        if dataset == SIMULATED or not self.wanted(dataset, target):
            return self.wanted(dataset, target)
        if target in listed_datasets(self.config):
            return all(map(self.sources.available, sources_of(self.config.datasets[dataset])))
        return self.has_trials(dataset)

    def has_trials(self, dataset: str) -> bool:
        source = self.config.datasets[dataset].source
        return source in (SIMULATED, USER_FILE) or self.sources.available(source)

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
        return self.datasets(lambda each: each.people_per_condition)

    def if_comparable(self, result: str) -> list[str]:
        """The published folds can be matched only with the mirror, and with every finisher."""
        published = self.sources.mirror / self.config.benchmarks.published_fits
        dataset = self.config.datasets[self.config.benchmarks.crossval_dataset]
        if published.is_file() and not (dataset.select or dataset.people_per_condition):
            return [result]
        logger.warning(f"Warning: skipping {result}. It needs {published} and all 80 finishers.")
        return []

    def measures_for(self, claims: str) -> dict[str, str]:
        inputs = {
            f"measures.{dataset}": path
            for dataset, path in self.claims.measures(claims).items()
            if self.runs(dataset, self.claims.target(claims))
        }
        if (leads := self.claims.leads(claims)) and f"measures.{leads.split('/')[0]}" in inputs:
            inputs["leads"] = f"results/{leads}"
        return inputs | {
            f"readings.{s.name}": s.path("measures.csv") for s in self.readings_of(claims)
        }

    def readings_of(self, claims: str) -> list[Scope]:
        return [
            Scope(self.config, dataset, variant)
            for dataset in self.claims.varied(claims)
            if self.runs(dataset, self.claims.target(claims))
            for variant in self.scope(dataset).readings()
        ]

    def strategy_models(self) -> list[str]:
        return ["general", *self.config.strategies.ablations, *self.config.strategies.rivals]

    def ranked(self) -> list[Ranking]:
        names = [name for name in self.config.leaderboard.datasets if self.runs(name, "extended")]
        return [Ranking(self.scope(name)) for name in names]

    def leaderboard_inputs(self) -> dict[str, str]:
        inputs: dict[str, str] = {}
        for each in self.ranked():
            inputs |= {
                f"folds.{each.scope.name}/{model}": each.folds(model) for model in each.models
            }
            if each.role:
                inputs[f"flexible.{each.scope.name}"] = each.scope.path("extended/flexible.csv")
                inputs[f"unridged.{each.scope.name}"] = each.scope.path("extended/unridged.csv")
        return inputs

    def direct_ledgers(self, required: bool = False) -> dict[str, str]:
        if required and not self.config.replications:
            raise WorkflowError(
                "No dataset is listed under `replications`. Use the config that `humansearch "
                "experiment export` writes."
            )
        return {
            f"ledgers.{name}": f"results/{name}/claims.csv" for name in self.config.replications
        }

    def report_inputs(self) -> dict[str, str]:
        inputs = {f"ledgers.{name}": f"results/claims/{name}.csv" for name in self.claims.names()}
        inputs |= self.direct_ledgers()
        if ranked := self.ranked():
            inputs |= {
                "leaderboard": "results/leaderboard.csv",
                "lead": "results/extended_lead.csv",
            }
        for each in filter(lambda each: each.role, ranked):
            for table in ("recovery", "agents", "questions", "by_move"):
                inputs[f"extended_{table}.{each.scope.name}"] = each.scope.path(
                    f"extended/{table}.csv"
                )
        for entry in self.figures.entries:
            if entry.draw and self.runs(entry.dataset, entry.target):
                for extension in ("png", "pdf"):
                    inputs[f"{extension}.{entry.key}"] = entry.path(extension)
                inputs |= {f"shown.{path}": f"results/{path}" for path in entry.shown()}
        for name, dataset in self.config.datasets.items():
            scope, analysed, blocked = (
                self.scope(name),
                self.runs(name, "strategies"),
                self.runs(name, "adaptation"),
            )
            fitted, validated = (
                dataset.fit + self.strategy_models() * analysed,
                dataset.cross_validate,
            )
            if self.runs(name, "bandits"):
                fitted = validated = self.config.bandits.fit
            if analysed or blocked:
                inputs[f"set_aside.{name}"] = scope.path("strategies/exclusions.csv")
            for table in ("conclusions", "diagnostics", "distance") * self.runs(
                name, "hierarchical"
            ):
                inputs[f"pooled_{table}.{name}"] = scope.path(f"hierarchical/{table}.csv")
            if (fitted or validated or blocked) and self.has_trials(name):
                inputs[f"people.{name}"] = scope.path("bandits/" * dataset.is_bandit + "people.csv")
                inputs[f"exclusions.{name}"] = scope.path("exclusions.csv")
                inputs |= {
                    f"fitted.{path}": path
                    for path in scope.model_tables(fitted, validated).values()
                }
        return inputs
