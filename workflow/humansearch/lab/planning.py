"""`plan`: from ranges of study sizes to a config, a run, and a folder of results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from humansearch.errors import StudyError
from humansearch.io.files import write_changed
from humansearch.io.levels import as_units
from humansearch.io.tables import read_table
from humansearch.lab import engine
from humansearch.lab.engine import Settings
from humansearch.lab.options import DATASET, anchored, given
from humansearch.lab.output import Output
from humansearch.lab.plan.wiring import Planned
from humansearch.lab.report.wiring import Lab
from humansearch.lab.stored import Stored
from humansearch.settings.section import layered
from humansearch.study.config_check import over_defaults

FILES = (
    "plan.html",
    "plan.csv",
    *(
        f"plan_{name}.{kind}"
        for name in ("tests", "recovery", "confusion")
        for kind in ("png", "pdf")
    ),
)
PILOT = "pilot"


@dataclass(frozen=True, kw_only=True)
class PlanOptions:
    """docs/planning.md describes each, as an option of the command."""

    pilot: str | Path | None = None
    model: str | None = None
    paired: bool | None = None
    correlation: float | None = None
    participants: Sequence[int] | None = None
    rounds: Sequence[int] | None = None
    choices: Sequence[int] | None = None
    difference: float | None = None
    parameter: str | None = None
    grid: tuple[int, int] | None = None
    length_scale: float | None = None
    replicates: int | None = None
    seed: int | None = None
    config: Settings | str | Path | None = None
    snakemake: Sequence[str] = ()


def plan_study(output: Output, options: PlanOptions) -> None:
    keys = ("difference", "parameter", "length_scale", "replicates", "paired", "correlation")
    plan = {key: getattr(options, key) for key in keys}
    for key in ("participants", "rounds", "choices"):
        if (values := getattr(options, key)) is not None:
            plan[key] = sorted(set(map(int, values)))
    if options.grid:
        plan["task"] = dict(zip(("width", "height"), options.grid, strict=True))
    if options.pilot and (options.grid or options.length_scale):
        raise StudyError(
            "With --from, the task is the pilot's. Leave out --grid and --length-scale."
        )
    if options.model and not options.pilot:
        raise StudyError("--model names one that a pilot has fitted. Give that folder with --from.")
    stored = (
        Stored.at(Path(options.pilot), options.config, options.model) if options.pilot else None
    )
    base = (
        layered(
            {"plan": _like(stored)},
            stored.changes,
            {"datasets": {DATASET: {"already_read": PILOT}}},
        )
        if stored
        else engine.read_config(options.config)
    )
    changes = anchored(
        layered(base, engine.plain(given({"plan": given(plan), "seed": options.seed})))
    )
    config = over_defaults(changes)
    if config.plan.correlation is not None and not config.plan.paired:
        raise StudyError("--correlation is between a person's two levels. Add --paired.")
    with output.held(FILES):
        for name in Planned(config).inputs().values() if stored else ():
            own = Path(name).relative_to(PILOT)
            source = stored.features() if own.name == "features.csv" else stored.folder / own  # type: ignore[union-attr]
            write_changed(source.read_bytes(), output.work / name)
        engine.run(output.work, changes, ["plan"], options.snakemake, engine.WarnOnce())
        output.publish({name: output.work / "results/plan" / name for name in FILES})


def _like(pilot: Stored) -> Settings:
    """The next study is like the pilot, in all that the user leaves unsaid."""
    within, first = pilot.scope.entry.within, Lab(pilot.scope).models[0]
    if not pilot.table(f"fits/{first}").is_file():
        raise StudyError(
            f"{pilot.folder} has no fits of {first}. Fit it there first, with --models."
        )
    trials = as_units(read_table(pilot.table("trials"), within), within)
    trials = trials[~trials["revealed"]] if "revealed" in trials else trials
    lengths = trials.groupby(["participant", "round"]).size()
    return {
        "pilot": PILOT,
        "paired": bool(within),
        "rounds": [min(round(lengths.groupby("participant").size().median()), 100)],
        "choices": [min(max(round(lengths.median()), 2), 500)],
        "parameter": "",
    }
