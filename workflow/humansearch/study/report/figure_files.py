"""The list of figures, which is data under resources/figures/. Its README explains the fields."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from humansearch.io import SIMULATED
from humansearch.io.shipped import read_yaml
from humansearch.settings.setups import Drawing
from humansearch.study.config import Config

EACH, ALL = "{dataset}", "all"
# What a figure rests on, by its `agents`, where the dataset is of real people.
STAMPS = {
    "": "People: {}",
    "only": "Simulated agents, fitted to people: {}",
    "beside": "People, beside simulated agents fitted to them: {}",
}
ONLY_SIMULATED = "Simulation only: no people"


def listed_datasets(config: Config) -> dict[str, list[str]]:
    """Of the targets whose own section of the config lists them."""
    return {
        name: getattr(config, name).datasets
        for name in ("strategies", "hierarchical", "adaptation", "bandits")
    } | {"extended": config.leaderboard.datasets}


@dataclass(frozen=True)
class Entry:
    source: str
    target: str
    dataset: str
    figure: str
    title: str
    name: str = ""
    caption: str = ""
    reason: str = ""
    draw: str = ""
    batch: str = ""
    agents: str = ""
    tables: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    options_for: dict[str, dict[str, Any]] = field(default_factory=dict)
    show: dict[str, str] = field(default_factory=dict)
    # Not in the files: the subfolder of a figure drawn for each dataset, and the dataset's kind.
    folder: str = ""
    simulated: bool = False
    who: str = ""

    @property
    def key(self) -> str:
        return self.folder + (self.name or self.figure)

    @property
    def part(self) -> str:
        """Its heading in the report. The thesis numbers its figures by chapter."""
        if self.figure.startswith("S"):
            return "Further figures"
        chapter, dot, _ = self.figure.partition(".")
        return f"Figures of chapter {chapter}" if dot else f"Figures of {self.source}"

    @property
    def module(self) -> str:
        """Where its function is: among the shared figures, or those of the part that it names."""
        *part, module, _ = self.draw.split(".")
        return ".".join(["humansearch", *(["study", *part] if part else []), "figures", module])

    def path(self, extension: str) -> str:
        return f"results/figures/{self.folder}{self.figure}_{self.name}.{extension}"

    def shown(self) -> dict[str, str]:
        return {path.format(dataset=self.dataset): title for path, title in self.show.items()}

    def stamp(self) -> str:
        if self.dataset == ALL:
            return (
                "People" if not self.simulated else "People, and datasets of simulated participants"
            )
        if self.simulated or self.dataset == SIMULATED:
            return ONLY_SIMULATED
        return STAMPS[self.agents].format(self.who.replace("The thesis", "the thesis"))

    def for_drawing(self) -> Drawing:
        options, function = (
            self.options | self.options_for.get(self.dataset, {}),
            self.draw.split(".")[-1],
        )
        return Drawing(
            name=self.name,
            module=self.module,
            function=function,
            tables=self.tables,
            options=options,
            stamp=self.stamp(),
        )

    def for_report(self) -> dict[str, Any]:
        data = self.dataset + (f" and {SIMULATED}" if self.agents else "")
        keys = ("source", "figure", "key", "title", "caption", "reason", "dataset", "part")
        return {key: getattr(self, key) for key in keys} | {
            "data": SIMULATED if self.simulated or self.agents == "only" else data,
            "show": self.shown(),
            "stamp": self.stamp(),
            "who": self.who,
        }


@dataclass(frozen=True)
class Batch:
    """The figures that one job draws. Its paths may hold the wildcard {dataset}."""

    name: str
    entries: list[Entry]
    catalogue: "Figures"

    @property
    def modules(self) -> list[str]:
        return sorted({entry.module for entry in self.entries})

    def inputs(self) -> dict[str, str]:
        tables = sorted({path for entry in self.entries for path in entry.tables.values()})
        return {f"tables.{path}": f"results/{path}" for path in tables} | {
            "style": str(self.catalogue.style)
        }

    def outputs(self, extension: str) -> dict[str, str]:
        return {f"{extension}.{entry.name}": entry.path(extension) for entry in self.entries}

    def shelf(self, output: str) -> dict[str, Any]:
        """Where `snakemake --report` files this figure."""
        entry = next(e for e in self.entries if e.name == output.partition(".")[2])
        labels = {"figure": f"{entry.figure} {entry.title}", "data": entry.dataset}
        return {"category": entry.source, "labels": labels}

    def for_drawing(self, wildcards: Any) -> list[Drawing]:
        return [
            self.catalogue.on(entry, wildcards.get("dataset")).for_drawing()
            for entry in self.entries
        ]


class Figures:
    def __init__(self, root: Path, config: Config) -> None:
        self.style = root / "workflow/report/style.mplstyle"
        names = read_yaml(root / "resources/designs.yaml")["datasets"]
        self._simulated = {
            n
            for n, d in config.datasets.items()
            if d.source == SIMULATED or (d.file and d.file.simulated)
        }
        self.dataset_labels = {
            name: names.get(name, name + " (simulated)" * (name in self._simulated))
            for name in [*config.datasets, SIMULATED]
        }
        self._simulated |= {ALL} if self._simulated & set(config.leaderboard.datasets) else set()
        self._listed = [
            Entry(**section["defaults"] | entry)
            for path in sorted((root / "resources/figures").glob("*.yaml"))
            for section in read_yaml(path)
            for entry in section["figures"]
        ]
        expanded = [
            self.on(entry, dataset)
            for entry in self._listed
            for dataset in (
                listed_datasets(config)[entry.target] if entry.dataset == EACH else [entry.dataset]
            )
        ]
        self.entries = sorted(expanded, key=_reading_order)
        # Only those that a figure can show, so that a model on the leaderboard redraws no other.
        shown = [(each.fit, each.cross_validate) for each in config.datasets.values()]
        named = set(
            re.findall(
                r"[\w.-]+", repr((shown, config.strategies, config.development, self._listed))
            )
        )
        self.model_labels = config.labels([name for name in config.models if name in named])

    def on(self, entry: Entry, dataset: str) -> Entry:
        """The entry with its dataset filled in, if it is drawn for each."""
        if entry.dataset == EACH:
            entry = replace(entry, dataset=dataset, folder=f"{dataset}/")
        return replace(
            entry,
            simulated=entry.dataset in self._simulated,
            who=self.dataset_labels.get(entry.dataset, ""),
        )

    def batches(self) -> list[Batch]:
        grouped: dict[str, list[Entry]] = {}
        for entry in self._listed:
            if entry.draw:
                batch = grouped.setdefault(entry.batch or entry.draw.split(".")[-2], [])
                batch.append(self.on(entry, EACH))
        return [Batch(name, entries, self) for name, entries in grouped.items()]


def _reading_order(entry: Entry) -> tuple[bool, bool, list[int]]:
    numbers = [int(part) for part in entry.figure.lstrip("S").split(".")]
    return entry.figure.startswith("S"), len(numbers) == 1, numbers
