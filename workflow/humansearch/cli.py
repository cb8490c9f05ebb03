"""The `humansearch` command."""

import os
import shlex
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from humansearch.errors import StudyError, cannot_write
from humansearch.io.shipped import shipped
from humansearch.lab import arguments, engine
from humansearch.lab.fitting import as_one_job, fit_files
from humansearch.lab.options import FitOptions
from humansearch.lab.output import Output
from humansearch.lab.planning import PlanOptions, plan_study
from humansearch.lab.simulating import SimulateOptions, simulate_folder
from humansearch.runner.collecting import collect_seldom

# Up to this, starting Snakemake would take longer than one model's fits.
SMALL_BYTES = 2**20


def main() -> None:
    if sys.argv[1:2] == ["run"]:
        os.execv(sys.executable, [*engine.SNAKEMAKE, *map(shipped, sys.argv[2:])])
    collect_seldom()
    options = vars(arguments.parser().parse_args())
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    commands: dict[str, Callable[..., None]] = {
        "fit": _fit,
        "simulate": _simulate,
        "plan": _plan,
        "experiment": _experiment,
    }
    try:
        commands[options.pop("command")](**options)
    except StudyError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {cannot_write(error)}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to go on.")


def _fit(trials: list[str], out: Path, **options: Any) -> None:
    paths, output = [Path(shipped(each)) for each in trials], Output(out)
    snakemake = _for_snakemake(options)
    chosen = FitOptions(snakemake=snakemake, **options)
    small = (
        all(map(Path.is_file, paths)) and sum(path.stat().st_size for path in paths) < SMALL_BYTES
    )
    alone = len(chosen.models) == 1 or not (chosen.models or chosen.bandit)
    if here := small and alone and chosen.only == "fits" and "jax" not in sys.modules:
        as_one_job(output)
    names = fit_files(paths, output, chosen, here)
    print(f"Wrote {out / names[0]}" + ("" if chosen.only else f" and {out / names[-1]}"))


def _simulate(folder: Path, out: Path | None, **options: Any) -> None:
    output = Output(out or folder / "simulated")
    if "jax" not in sys.modules:
        as_one_job(output)
    reading = simulate_folder(folder, output, SimulateOptions(**options))
    trials = shlex.quote(str(output.folder / "trials.csv"))
    print(f"Wrote {output.folder / 'report.html'}. To fit the agents:")
    print(f"humansearch fit {trials} {reading} --out fitted_agents")


def _plan(out: Path, **options: Any) -> None:
    snakemake = _for_snakemake(options)
    plan_study(Output(out), PlanOptions(snakemake=snakemake, **options))
    print(f"Wrote {out / 'plan.html'}")


def _experiment(action: str, **options: Any) -> None:
    from humansearch.lab import experiments  # other commands need not wait for its imports

    getattr(experiments, action)(**options)


def _for_snakemake(options: dict[str, Any]) -> list[str]:
    cores, profile = options.pop("cores"), options.pop("profile")
    arguments = ["--cores", str(cores)] if cores else []
    if profile:
        found = Path(shipped(profile))
        arguments += ["--workflow-profile", str(found.resolve()) if found.exists() else profile]
    return arguments
