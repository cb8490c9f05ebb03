"""`plan`: from ranges of study sizes to a config, a run, and a folder of results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from humansearch.front import engine
from humansearch.front.engine import Settings
from humansearch.front.fitting import anchored, given
from humansearch.front.output import Output
from humansearch.pipeline.config_check import over_defaults
from humansearch.settings.section import layered

FILES = ("plan.html", "plan.csv", "plan_tests.png", "plan_recovery.png", "plan_confusion.png")


@dataclass(frozen=True, kw_only=True)
class PlanOptions:
    """docs/planning.md describes each, as an option of the command."""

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


def plan_study(out: Path, options: PlanOptions) -> None:
    plan = {
        key: getattr(options, key)
        for key in ("difference", "parameter", "length_scale", "replicates")
    }
    for key in ("participants", "rounds", "choices"):
        if (values := getattr(options, key)) is not None:
            plan[key] = sorted(set(map(int, values)))
    if options.grid:
        plan["task"] = dict(zip(("width", "height"), options.grid, strict=True))
    own = given({"plan": given(plan), "seed": options.seed})
    changes = anchored(layered(engine.read_config(options.config), own))
    over_defaults(changes)
    output = Output(out)
    output.claim(FILES)
    engine.run(output.work, changes, ["plan"], options.snakemake)
    output.publish({name: output.work / "results/plan" / name for name in FILES}, "plan")
