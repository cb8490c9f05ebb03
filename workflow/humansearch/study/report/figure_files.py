"""The list of figures, which is data under resources/figures/. Its README explains the fields."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from humansearch.figures.settings import Appearance
from humansearch.io import SIMULATED
from humansearch.io.shipped import read_yaml
from humansearch.study.config import Config
from humansearch.study.report.drawing import Drawing

EACH, ALL = "{dataset}", "all"
# What a figure rests on, by its `agents`, where the dataset is of real people.
STAMPS = {
    "": "People: {}",
    "only": "Simulated agents, fitted to people: {}",
    "beside": "People, beside simulated agents fitted to them: {}",
}
ONLY_SIMULATED = "Simulation only: no people"


@dataclass(frozen=True)
class FigureEntry:
    source: str
    target: str
    dataset: str
    figure: str
    title: str
    name: str = ""
    caption: str = ""
    reason: str = ""
    draw: str = ""
    agents: str = ""
    tables: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    options_for: dict[str, dict[str, Any]] = field(default_factory=dict)
    show: dict[str, str] = field(default_factory=dict)
    # Not in the files: the subfolder of a figure drawn for each dataset, its data, and its rule.
    folder: str = ""
    simulated: bool = False
    who: str = ""
    rule: str = ""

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

    @property
    def function(self) -> str:
        """As FILE.py:NAME."""
        return f"workflow/{self.module.replace('.', '/')}.py:{self.draw.split('.')[-1]}"

    @property
    def data(self) -> str:
        if self.simulated or self.agents == "only":
            return SIMULATED
        return f"{self.dataset} and {SIMULATED}" if self.agents else self.dataset

    @property
    def labels(self) -> dict[str, str]:
        """For `snakemake --report`."""
        return {"figure": f"{self.figure} {self.title}", "data": self.dataset}

    def path(self, extension: str) -> str:
        return f"results/figures/{self.folder}{self.figure}_{self.name}.{extension}"

    def shown(self) -> dict[str, str]:
        return {path.format(dataset=self.dataset): title for path, title in self.show.items()}

    def stamp(self) -> str:
        if self.dataset == ALL:
            return "People, and datasets of simulated participants" if self.simulated else "People"
        if self.simulated or self.dataset == SIMULATED:
            return ONLY_SIMULATED
        return STAMPS[self.agents].format(self.who.replace("The thesis", "the thesis"))

    def for_drawing(self) -> Drawing:
        return Drawing(
            name=self.name,
            function=self.draw.split(".")[-1],
            tables=self.tables,
            options=self.options | self.options_for.get(self.dataset, {}),
            stamp=self.stamp(),
            data=self.data,
        )

    def for_report(self) -> dict[str, Any]:
        keys = ["source", "figure", "key", "title", "caption", "reason", "dataset", "part", "who"]
        return {key: getattr(self, key) for key in keys} | {
            "data": self.data,
            "rule": self.rule,
            "function": self.function if self.draw else "",
            "show": self.shown(),
            "stamp": self.stamp(),
        }


class Figures:
    def __init__(
        self, root: Path, config: Config, listed: dict[str, list[str]], simulated: list[str]
    ) -> None:
        """`listed` holds each target's datasets, and `simulated` those that are not of people."""
        if config.figures.font != Appearance().font:
            from humansearch.figures.fonts import check_font  # other runs need not wait for it

            check_font(config.figures.font)
        # Of each figure's files: its pictures, and its values.
        self.extensions = [*config.figures.extensions, "csv"]
        self._simulated = {*simulated}
        if self._simulated & {*listed["extended"]}:
            self._simulated.add(ALL)
        names = {name: f"{name} (simulated)" for name in simulated}
        names |= read_yaml(root / "resources/designs.yaml")["datasets"]
        self.dataset_labels = {
            name: names.get(name, name) for name in [*config.datasets, SIMULATED]
        }
        entries = [
            FigureEntry(**section["defaults"] | entry)
            for path in sorted((root / "resources/figures").glob("*.yaml"))
            for section in read_yaml(path)
            for entry in section["figures"]
        ]
        entries = [replace(entry, rule=_rule(entry, entries)) for entry in entries]
        expanded = [
            self._on(entry, dataset)
            for entry in entries
            for dataset in (listed[entry.target] if entry.dataset == EACH else [entry.dataset])
        ]
        self.entries = sorted(expanded, key=_reading_order)
        # The figures that each rule draws. Their paths may hold the wildcard {dataset}.
        self.rules: dict[str, list[FigureEntry]] = {}
        for entry in sorted(entries, key=_reading_order):
            if entry.draw:
                self.rules.setdefault(entry.rule, []).append(self._on(entry, EACH))
        # Only those that a figure can show, so that a model on the leaderboard redraws no other.
        fitted = [(each.fit, each.cross_validate) for each in config.datasets.values()]
        named = re.findall(
            r"[\w.-]+", repr((fitted, config.strategies, config.development, entries))
        )
        self.model_labels = config.labels([name for name in config.models if name in named])

    def pictures(self, entries: list[FigureEntry]) -> dict[str, str]:
        """The files of these figures, as a page's inputs."""
        return {
            f"{kind}.{entry.key}": entry.path(kind) for entry in entries for kind in self.extensions
        }

    def drawings(self, rule: str, dataset: str) -> list[Drawing]:
        return [self._on(entry, dataset).for_drawing() for entry in self.rules[rule]]

    def about(self, rule: str) -> str:
        """For `snakemake --list-rules`."""
        entries = self.rules[rule]
        drawn = ", ".join(f"{entry.figure} ({entry.name})" for entry in entries)
        each = ", for each dataset" if entries[0].folder else ""
        return f"Draws Figure{'s' if entries[1:] else ''} {drawn}{each}."

    def _on(self, entry: FigureEntry, dataset: str) -> FigureEntry:
        """The entry with its dataset filled in, if it is drawn for each."""
        if entry.dataset == EACH:
            entry = replace(entry, dataset=dataset, folder=f"{dataset}/")
        who = self.dataset_labels.get(entry.dataset, "")
        return replace(entry, simulated=entry.dataset in self._simulated, who=who)


def _rule(entry: FigureEntry, entries: list[FigureEntry]) -> str:
    """A rule draws from one module, so that an edit to that redraws no other's figures. It is of
    one dataset, or of one target's list of them, so that it needs no other's results."""
    if not entry.draw:
        return ""
    module = entry.draw.rpartition(".")[0]
    alike = [other for other in entries if other.draw.rpartition(".")[0] == module]
    name = f"figures_{module.replace('.', '_')}"
    if entry.dataset == EACH:
        targets = {other.target for other in alike if other.dataset == EACH}
        return f"{name}_for_{entry.target}" if len(targets) > 1 else name
    return f"{name}_on_{entry.dataset}" if len({other.dataset for other in alike}) > 1 else name


def _reading_order(entry: FigureEntry) -> tuple[bool, bool, list[int]]:
    numbers = [int(part) for part in entry.figure.lstrip("S").split(".")]
    return entry.figure.startswith("S"), len(numbers) == 1, numbers
