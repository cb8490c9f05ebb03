"""What a rule hands to its step: named files, and the rule's own settings."""

import gc
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from humansearch.data import SIMULATED
from humansearch.data.tables import read_table, write_table
from humansearch.errors import StudyError


@dataclass(frozen=True)
class Job:
    inputs: dict[str, str]
    outputs: dict[str, str]
    settings: dict[str, Any]
    simulated: bool = False  # then every table that it writes says so

    def table(self, name: str) -> pd.DataFrame:
        return read_table(Path(self.inputs[name]))

    def optional(self, name: str) -> pd.DataFrame | None:
        return self.table(name) if name in self.inputs else None

    def document(self, name: str) -> Any:
        return yaml.safe_load(Path(self.inputs[name]).read_text(encoding="utf-8"))

    def paths(self, group: str) -> dict[str, Path]:
        """The inputs named `group.KEY`, by KEY."""
        return {
            name.removeprefix(f"{group}."): Path(path)
            for name, path in self.inputs.items()
            if name.startswith(f"{group}.")
        }

    def tables(self, group: str) -> dict[str, pd.DataFrame]:
        return {key: read_table(path) for key, path in self.paths(group).items()}

    def write(self, **tables: pd.DataFrame) -> None:
        for name, table in tables.items():
            marked = table.assign(data=SIMULATED) if self.simulated else table
            write_table(marked, Path(self.outputs[name]))


def run(step: Callable[[Job], None]) -> None:
    files, settings = map(json.loads, sys.argv[1:])
    inputs, outputs = files.pop("inputs"), files.pop("outputs")
    simulated = files.pop("simulated")
    try:
        step(Job(inputs, outputs, settings | files, simulated))
    except StudyError as error:
        sys.exit(f"Error: {error}")
    gc.freeze()  # or exiting would first walk every object
