"""The claims that rest on simulation, judged again after a run under another seed."""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from humansearch.errors import StudyError
from humansearch.io.shipped import shipped, with_references
from humansearch.io.tables import read_table
from humansearch.runner.command import snakemake_command, started
from humansearch.runner.job import Job


def main(job: Job, config: dict[str, Any], seed: int) -> None:
    # Paths under results/ do not hold the seed, so each seed has a folder of its own.
    folder = Path(".snakemake/seeds", str(seed))
    folder.mkdir(parents=True, exist_ok=True)
    # The run is in another folder, from which a relative path would not lead to the file.
    config = with_references(config, lambda path: str(Path(shipped(path)).absolute()))
    fetched = config["data"] | {"mirror": str(Path("resources/raw").absolute())}
    reseeded = config | {"seed": seed, "data": fetched}
    (folder / "config.yaml").write_text(yaml.safe_dump(reseeded, sort_keys=False), encoding="utf-8")
    targets = [str(path) for path in job.paths("ledgers").values()]
    command = snakemake_command("--configfile", "config.yaml", "--cores", "1", "--", *targets)
    with started(command, folder) as run:
        _, printed = run.communicate()
    if run.returncode:
        raise StudyError(f"The run under seed {seed} failed. It ended with:\n{printed[-2000:]}")
    job.write(ledger=pd.concat(read_table(folder / path) for path in targets))
