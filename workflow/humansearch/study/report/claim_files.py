"""The files of claims, which are data under resources/claims/."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from humansearch.io.shipped import read_yaml


@cache
def _load(path: str) -> dict[str, Any]:
    return read_yaml(Path(path))


@dataclass(frozen=True)
class Claims:
    folder: Path

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.yaml"))

    def path(self, name: str) -> str:
        return str(self.folder / f"{name}.yaml")

    def target(self, name: str) -> str:
        return _load(self.path(name))["target"]

    def varied(self, name: str) -> list[str]:
        """The datasets on which the file's claims are also judged under each reading."""
        return _load(self.path(name)).get("under_each_reading", [])

    def leads(self, name: str) -> str | None:
        """The table of measures that the file's possible causes of a failure quote."""
        return _load(self.path(name)).get("leads")

    def measures(self, name: str) -> dict[str, str]:
        """The table of measures of each dataset that the file's claims are judged on."""
        document, datasets = _load(self.path(name)), set()
        for claim in document["claims"]:
            named = claim.get("dataset", document["dataset"])
            datasets |= {named} if isinstance(named, str) else set(named)
        return {each: f"results/{each}/{document['measures']}" for each in sorted(datasets)}

    def direct(self, design: str, dataset: str) -> dict[str, str]:
        """The files of claims that this design can test, and the dataset's table of measures."""
        inputs: dict[str, str] = {}
        for name in self.names():
            if (own := _load(self.path(name)).get("direct", {})).get("design") == design:
                inputs |= {
                    f"claims.{name}": self.path(name),
                    "measures": f"results/{dataset}/{own['measures']}",
                }
        return inputs
