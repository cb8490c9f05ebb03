"""`simulate`: from a folder of fits to agents' trials and a page."""

import shlex
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from humansearch.errors import StudyError
from humansearch.io import IN_MEMORY, user_tiles
from humansearch.io.shipped import ROOT
from humansearch.io.user_files import files_of
from humansearch.io.user_missing import takes_all_as_real
from humansearch.lab.engine import Settings, plain
from humansearch.lab.options import DATASET, Table, absolute, frames_of, given
from humansearch.lab.output import Output
from humansearch.lab.report.wiring import Lab
from humansearch.lab.stored import Stored
from humansearch.settings.data import Sample
from humansearch.settings.section import layered

OUTPUTS = {
    "trials": "trials.csv",
    "checks": "checks.csv",
    "page": "report.html",
    "figures": "figures",
}


@dataclass(frozen=True, kw_only=True)
class SimulateOptions:
    """docs/simulating.md describes each, as an option of the command."""

    model: str | None = None
    parameters: Mapping[str, float] = field(default_factory=dict)
    grids: Table | None = None
    schedule: Table | None = None
    seed: int | None = None
    config: Settings | str | Path | None = None


def simulate_folder(folder: Path, output: Output, options: SimulateOptions) -> str:
    """It returns the options with which `fit` reads the agents' trials."""
    from humansearch.lab.report.steps import simulation
    from humansearch.runner.job import Job  # other commands need not wait for JAX

    stored = Stored.at(folder, options.config, options.model)
    if (options.grids if stored.scope.entry.is_bandit else options.schedule) is not None:
        raise StudyError("--grids is for a grid task, and --schedule for a bandit.")
    path = absolute(options.grids) or absolute(options.schedule)
    ours = plain(
        given({"seed": options.seed, "datasets": path and {DATASET: {"file": {"games": path}}}})
    )
    scope = Stored(folder, layered(stored.changes, ours)).scope
    (model, label), *_ = Lab(scope).labels.items()
    if options.model and model != options.model.rpartition(":")[2]:
        raise StudyError(Lab(scope).left_out[0])
    sample, report = scope.entry.sample, ROOT / "workflow/report"
    tables = {
        "fits": stored.table(f"fits/{model}"),
        "games": stored.table("games"),
        "grids": stored.features(),
    }
    inputs = {name: each for name, each in tables.items() if each.is_file()} | {
        "trials": stored.table("trials")
    }
    output.inputs += [*inputs.values(), *(files_of(path) if path and path != IN_MEMORY else ())]
    inputs |= {"template": report / "simulation.html.jinja", "style": report / "style.mplstyle"}
    with output.held(list(OUTPUTS.values())[:-1]), tempfile.TemporaryDirectory() as scratch:
        outputs = {
            name: f"{scratch}/{file}"
            for name, file in (OUTPUTS | {"games": "games.csv", "tiles": "tiles.csv"}).items()
        }
        job = Job(
            {name: str(each) for name, each in inputs.items()},
            outputs,
            sample.user_file.simulated,
            sample.within,
        )
        if path:
            without_tiles = sample.changed({"file": {"tiles": None}})
            job.write(**user_tiles.read(without_tiles, job.people("trials"), frames_of(options)))
            job.inputs["games"] = outputs["games"]
        simulation.main(
            job, sample, scope.setup(model), scope.world(), label, dict(options.parameters)
        )
        made = {each.relative_to(scratch).as_posix(): each for each in Path(scratch).rglob("*.*")}
        output.publish(made)
    return _reading(sample, output.folder)


def _reading(sample: Sample, folder: Path) -> str:
    """The agents' rewards are in the lab's units, which must not be estimated afresh."""
    task, file = sample.task, sample.user_file
    options: dict[str, Sequence[object]] = {}
    if sample.is_bandit:
        words = ["--bandit", *["--points"] * sample.bandit.points]
        options["arms"] = file.arms or range(1, sample.bandit.arms + 1)
        options["rewards"] = [] if file.rewards == [0, 1] else file.rewards
    else:
        words = ["--grid", f"{sample.grid.width}x{sample.grid.height}"]
        scales = sample.true_length_scales.items()
        options["origin"] = [file.origin or 0]
        options["length-scale"] = [f"{name}={own:g}".removeprefix("*=") for name, own in scales]
        options["features"] = sample.grid.features
        options["tiles"] = [folder / "tiles.csv"] if file.tiles else []
    for name, value in (("centre", task.reward_centre), ("scale", task.reward_scale)):
        options[f"reward-{name}"] = (
            [] if value is None else [np.format_float_positional(value, trim="-")]
        )
    options["within"] = [sample.within] if sample.within else []
    options["spellings"] = ["different"] if file.spellings == "different" else []
    real = [
        name
        for name in dict.fromkeys(["condition", sample.within, "reward"])
        if takes_all_as_real(file, name)
    ]
    options["missing"] = [f"{name}=" for name in real]
    for name, values in options.items():
        words += [f"--{name}", *map(str, values)] if values else []
    return shlex.join(words)
