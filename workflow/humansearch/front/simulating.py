"""`simulate`: from a folder of fits to agents' trials and a page."""

import shlex
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from humansearch.data.shipped import ROOT
from humansearch.errors import StudyError
from humansearch.front.engine import Settings
from humansearch.front.options import DATASET, absolute, given
from humansearch.front.output import Output
from humansearch.front.stored import Stored
from humansearch.pipeline.lab import Lab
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
    grids: str | Path | None = None
    schedule: str | Path | None = None
    seed: int | None = None
    config: Settings | str | Path | None = None


def simulate_folder(folder: Path, output: Output, options: SimulateOptions) -> str:
    """It returns the options with which `fit` reads the agents' trials."""
    from humansearch.study.job import Job  # other commands need not wait for JAX
    from humansearch.study.lab.steps import games, simulation

    stored = Stored.at(folder, options.config, options.model)
    if options.grids if stored.scope.entry.is_bandit else options.schedule:
        raise StudyError("--grids is for a grid task, and --schedule for a bandit.")
    path = absolute(options.grids or options.schedule)
    ours = given({"seed": options.seed, "datasets": path and {DATASET: {"file": {"games": path}}}})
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
    output.inputs += [*inputs.values(), *map(Path, filter(None, [path]))]
    inputs |= {"template": report / "simulation.html.jinja", "style": report / "style.mplstyle"}
    with output.held(list(OUTPUTS.values())[:-1]), tempfile.TemporaryDirectory() as scratch:
        outputs = {
            name: f"{scratch}/{file}" for name, file in (OUTPUTS | {"games": "games.csv"}).items()
        }
        job = Job(
            {name: str(each) for name, each in inputs.items()},
            outputs,
            sample.own_file.simulated,
            sample.within,
        )
        if path:
            games.main(job, sample, "")
            job.inputs["games"] = outputs["games"]
        simulation.main(
            job, sample, scope.setup(model), scope.world(), label, dict(options.parameters)
        )
        made = {each.relative_to(scratch).as_posix(): each for each in Path(scratch).rglob("*.*")}
        output.publish(made, "simulate")
    return _reading(sample)


def _reading(sample: Sample) -> str:
    task, file = sample.task, sample.own_file
    words: list[object] = (
        ["--bandit"]
        if sample.is_bandit
        else ["--grid", f"{sample.grid.width}x{sample.grid.height}"]
    )
    words += ["--points"] if sample.is_bandit and sample.bandit.points else []
    arms = file.arms or (list(range(1, sample.bandit.arms + 1)) if sample.is_bandit else [1, 2])
    scales = [
        f"{name}={scale:g}".removeprefix("*=") for name, scale in sample.true_length_scales.items()
    ]
    options = {
        "arms": (arms, [1, 2]),
        "rewards": (file.rewards, [0, 1]),
        "origin": ([file.origin], [0]),
        "within": ([sample.within], [""]),
        "length-scale": (scales, ["2"]),
        "reward-centre": ([task.reward_centre], [50]),
        "reward-scale": ([task.reward_scale], [100]),
        "features": (getattr(task, "features", []), []),
        "tiles": ([file.tiles], [None]),
    }
    for name, (values, usual) in options.items():
        words += [f"--{name}", *values] if values != usual else []  # type: ignore[misc]
    return shlex.join(map(str, words))
