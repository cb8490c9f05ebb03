"""Running the study's Snakefile, from a checkout or from an installed package."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from humansearch.data.shipped import ROOT, shipped
from humansearch.errors import StudyError

Settings = dict[str, Any]
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
SHOWN = re.compile(r"\d+ of \d+ steps|Warning: |.*\d+%\|")


def read_config(source: Settings | str | Path | None) -> Settings:
    if source is None or isinstance(source, dict):
        return yaml.safe_load(yaml.safe_dump(source or {}))
    try:
        found = yaml.safe_load(Path(shipped(str(source))).read_bytes()) or {}
    except (OSError, yaml.YAMLError) as error:
        raise StudyError(f"{source} cannot be read as a config: {error}") from None
    if not isinstance(found, dict):
        raise StudyError(f"{source} must hold keys and values, as config/config.yaml does.")
    return found


def run(folder: Path, changes: Settings, targets: Sequence[str], options: Sequence[str]) -> None:
    """Shows progress and warnings. All else goes to a log, and a failure to a StudyError."""
    (folder / "config.yaml").write_text(yaml.safe_dump(changes, sort_keys=False), encoding="utf-8")
    command = [*SNAKEMAKE, "--configfile", "config.yaml", *options, "--", *targets]
    errors, log = [], folder / "run.log"
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with (
        subprocess.Popen(
            command, cwd=folder, encoding="utf-8", errors="replace", **pipes
        ) as process,
        log.open("w", encoding="utf-8") as file,
    ):
        previous = ""
        for line in process.stdout or ():
            file.write(line)
            if SHOWN.match(line):
                print(line.rstrip(), file=sys.stderr)
            ours = previous.startswith("WorkflowError") and not line.startswith("At least one job")
            if line.startswith("Error: ") or ours:
                errors.append(line.removeprefix("Error: ").strip())
            previous = line
    if process.returncode:
        raise StudyError("\n".join(dict.fromkeys(errors)) or f"A job failed. {log} has its output.")
