"""`fit`: from a user's files and options to a run, and a folder of results."""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from humansearch.data import accounts, own_tiles
from humansearch.data.files import write_changed
from humansearch.data.own import Intake
from humansearch.data.own_files import LISTING, files_of
from humansearch.errors import StudyError
from humansearch.front import engine
from humansearch.front.engine import Settings
from humansearch.front.options import DATASET, FitOptions, changes_of
from humansearch.front.output import SETTINGS, Output
from humansearch.pipeline.config_check import over_defaults
from humansearch.pipeline.environment import environment
from humansearch.pipeline.lab import Lab
from humansearch.pipeline.scope import Scope
from humansearch.settings.section import layered
from humansearch.study.lab.intake import taken

PEOPLE_A_CHUNK = 500


def fit_files(
    paths: Sequence[Path], output: Output, options: FitOptions, here: bool = False
) -> list[str]:
    """The names of the files that it put in the folder. A small run that stops early may be made
    `here`, in this process, which leaves a later run nothing to build on."""
    files = [file.resolve() for path in paths for file in files_of(str(path))]
    if len(set(files)) < len(files):
        raise StudyError(
            f"{next(f for f in files if files.count(f) > 1)} is named twice. Name it once."
        )
    listing = output.work.resolve() / f"trials{LISTING}"
    changes = changes_of(files[0] if len(files) == 1 else listing, options)
    config = over_defaults(changes)
    dataset = config.datasets[DATASET]
    # Reading here first refuses a faulty file at once, and before anything is written.
    intake = taken(dataset, config.strategies.fewest_tiles, files)
    others = {"tiles": own_tiles.read, "games": own_tiles.read_games}
    for key, read in others.items():
        if path := getattr(dataset.own_file, key):
            read(dataset, intake.trials)
            output.inputs += files_of(path)
    own = changes["datasets"][DATASET]
    own["file"]["simulated"] = intake.simulated or dataset.own_file.simulated
    own.setdefault("chunks", -(-intake.trials["participant"].nunique() // PEOPLE_A_CHUNK))

    lab = Lab(Scope(over_defaults(changes), DATASET))
    names, teller = _published(lab, options), engine.Teller()
    output.inputs += files
    with output.held([*names, SETTINGS]):
        print(accounts.in_words(intake.rows), file=sys.stderr)
        for text in [*intake.notices(), *lab.left_out]:
            teller.warn(text)
        if len(files) > 1:
            write_changed("".join(f"{file}\n" for file in files).encode(), listing)
        if here and options.only and not options.snakemake and config.device == "cpu":
            with tempfile.TemporaryDirectory() as scratch:
                _fit_here(lab.scope, intake, names, Path(scratch))
                return _publish(output, Path(scratch), names, changes, options)
        del intake
        targets = [f"results/{DATASET}/{name}" for name in names]
        engine.run(output.work, changes, targets, options.snakemake, teller)
        return _publish(output, output.work / "results" / DATASET, names, changes, options)


def as_one_job(output: Output) -> None:
    """For a process of our own, before it imports JAX: it then computes as a rule's job does."""
    own = environment()
    own["JAX_COMPILATION_CACHE_DIR"] = str(output.work / own["JAX_COMPILATION_CACHE_DIR"])
    os.environ.update(own)


def _fit_here(scope: Scope, intake: Intake, names: Sequence[str], folder: Path) -> None:
    from humansearch.front.at_once import fit_at_once  # other runs need not wait for JAX

    fit_at_once(scope, intake, names, folder)


def _published(lab: Lab, options: FitOptions) -> list[str]:
    file, entry = lab.scope.entry.own_file, lab.scope.entry
    given = ["features.csv"] * bool(file.tiles) + ["games.csv"] * bool(file.games)
    if options.only:
        every = options.bandit or entry.models or options.only == "crossval"
        folders = dict.fromkeys(["fits", options.only])
        tables = [
            f"{folder}/{name}" for folder in folders for name in lab.models[: None if every else 1]
        ]
        return [
            f"{name}.csv" for name in (*tables, "trials", "exclusions", "missed", "rows")
        ] + given
    names = [path.removeprefix(lab.scope.path("")) for path in lab.report_inputs().values()]
    names += (
        ["bandits/selection.csv"]
        if options.bandit
        else ["people.csv", *(f"last_round/{name}.csv" for name in lab.models)]
    )
    names += ["bandits/measures.csv"] * ("bandits/rates.csv" in names)
    names += ["types/members.csv"] * ("types/centres.csv" in names)
    if "hierarchical/population.csv" in names:
        names += ["hierarchical/people.csv", *(f"hierarchical/{model}.nc" for model in lab.pooled)]
    names.remove("warnings.csv")
    return [*names, *given, "regressors.csv", "checks.csv", "report.html"]


def _publish(
    output: Output, results: Path, names: list[str], changes: Settings, options: FitOptions
) -> list[str]:
    contents = {name: results / name for name in names}
    if not options.only:
        contents |= {f"figures/{path.name}": path for path in sorted(results.glob("figures/[!.]*"))}
    # A run that stops early leaves the rest of an earlier one, if that rests on the same.
    before = engine.read_config(output.folder / SETTINGS) if output.is_ours(SETTINGS) else {}
    current = (
        bool(options.only and before)
        and _basis(before) == _basis(changes)
        and output.agrees_with(contents)
    )
    settings = engine.as_yaml(layered(changes, before) if current else changes)
    output.publish({**contents, SETTINGS: settings}, "fit", keep_others=current)
    return names


def _basis(changes: Settings) -> Settings:
    """The settings that bear on a table, and do not just say which tables to make."""
    dataset = dict(changes.get("datasets", {}).get(DATASET, {}))
    file = {
        key: own
        for key, own in dataset.get("file", {}).items()
        if key not in ("path", "covariates")
    }
    asked = {"hierarchical": None, "lab": None, "models": None, "bandits": {"models": None}}
    return layered(changes, asked, {"datasets": None}) | dataset | {"file": file, "models": None}
