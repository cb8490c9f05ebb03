"""`fit`: from a user's files and options to a run, and a folder of results."""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io import IN_MEMORY, accounts
from humansearch.io.files import write_changed
from humansearch.io.levels import as_units
from humansearch.io.user_files import LISTING, files_of
from humansearch.io.user_limits import check_scores, chunks_for
from humansearch.lab import engine
from humansearch.lab.engine import Settings
from humansearch.lab.options import DATASET, FitOptions, changes_of, frames_of
from humansearch.lab.output import READ, SETTINGS, Output
from humansearch.lab.report.wiring import Lab
from humansearch.runner.environment import environment
from humansearch.settings.data import MOST_CHUNKS
from humansearch.settings.section import layered
from humansearch.study import reading
from humansearch.study.config_check import over_defaults
from humansearch.study.scope import Scope


def fit_files(
    trials: Sequence[Path] | pd.DataFrame, output: Output, options: FitOptions, here: bool = False
) -> list[str]:
    """The names of the files that it put in the folder. A small run that stops early may be made
    `here`, in this process, which leaves a later run nothing to build on."""
    files = [] if isinstance(trials, pd.DataFrame) else _files(trials)
    listing = output.work.resolve() / f"trials{LISTING}"
    changes = changes_of(listing if len(files) > 1 else files[0] if files else IN_MEMORY, options)
    config = over_defaults(changes)
    # Reading here refuses a faulty file at once, and before anything is written.
    found = reading.read(config, DATASET, files or [trials], frames_of(options))
    units, people = (
        as_units(found.tables["trials"], found.within),
        found.tables["trials"]["participant"].nunique(),
    )
    changes = layered(changes, {"datasets": {DATASET: found.changes}})
    changes["datasets"][DATASET].setdefault("chunks", min(chunks_for(units), people, MOST_CHUNKS))

    lab = Lab(Scope(over_defaults(changes), DATASET))
    names, teller, file = _published(lab, options), engine.WarnOnce(), lab.scope.entry.user_file
    if lab.pooled and not options.only:
        choices = units[~units["revealed"]] if "revealed" in units else units
        counts = choices.groupby("participant").size()
        check_scores(
            len(counts), counts.max() * lab.pooled_scores, config.hierarchical.most_gibibytes
        )
    others = [path for path in (file.tiles, file.games) if path and path != IN_MEMORY]
    output.inputs += [*files, *(each for path in others for each in files_of(path))]
    with output.held([*names, SETTINGS]):
        print(
            accounts.in_words(found.tables["rows"]), *found.estimates(), sep="\n", file=sys.stderr
        )
        for text in [*found.notices(), *lab.left_out]:
            teller.warn(text)
        tables = reading.as_files(found)
        output.forget_other_trials(tables["trials.csv"])
        if len(files) > 1:
            write_changed("".join(f"{file}\n" for file in files).encode(), listing)
        if here and options.only and not options.snakemake and config.device == "cpu":
            with tempfile.TemporaryDirectory() as scratch:
                reading.store(tables, Path(scratch))
                _fit_here(lab.scope, names, Path(scratch))
                return _publish(output, Path(scratch), names, changes, options)
        reading.store(tables, output.work / READ)
        del found, tables, units
        targets = [f"results/{DATASET}/{name}" for name in names]
        handed_on = layered(changes, {"datasets": {DATASET: {"already_read": READ}}})
        engine.run(output.work, handed_on, targets, options.snakemake, teller)
        return _publish(output, output.work / "results" / DATASET, names, changes, options)


def _files(paths: Sequence[Path]) -> list[Path]:
    """A link keeps its own name, which may say whose file it is."""
    files = [each.parent.resolve() / each.name for path in paths for each in files_of(str(path))]
    if not files:
        raise StudyError("The list of files is empty. Check the pattern that made it.")
    if twice := [file for file, count in Counter(files).items() if count > 1]:
        raise StudyError(f"{twice[0]} is named twice. Name it once.")
    return files


def as_one_job(output: Output) -> None:
    """For a process of our own, before it imports JAX: it then computes as a rule's job does."""
    own = environment()
    own["JAX_COMPILATION_CACHE_DIR"] = str(output.work / own["JAX_COMPILATION_CACHE_DIR"])
    os.environ.update(own)


def _fit_here(scope: Scope, names: Sequence[str], folder: Path) -> None:
    from humansearch.lab.at_once import fit_at_once  # other runs need not wait for JAX

    fit_at_once(scope, names, folder)


def _published(lab: Lab, options: FitOptions) -> list[str]:
    file, entry = lab.scope.entry.user_file, lab.scope.entry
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
    output.publish({**contents, SETTINGS: settings}, keep_others=current)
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
    return (
        layered(changes, asked, {"datasets": None})
        | dataset
        | {"file": file, "models": None, "used": None}
    )
