"""`fit`: from a file and its options to a config, a run, and a folder of results."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from humansearch.data import OWN_FILE, own, own_tiles
from humansearch.data.delimited import plain_name
from humansearch.data.shipped import shipped, with_references
from humansearch.errors import StudyError
from humansearch.front import engine
from humansearch.front.engine import Settings
from humansearch.front.output import Output
from humansearch.pipeline.config_check import over_defaults
from humansearch.pipeline.lab import Lab
from humansearch.pipeline.scope import Scope
from humansearch.settings.data import ANY_CONDITION
from humansearch.settings.section import layered

DATASET = "own"
PEOPLE_A_CHUNK = 500


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    """docs/own-data.md describes each, as an option of the command."""

    grid: tuple[int, int] | None = None
    bandit: bool = False
    columns: Mapping[str, str] | None = None
    origin: int | None = None
    decimal: str | None = None
    length_scale: float | Mapping[str, float] | None = None
    reward_centre: float | None = None
    reward_scale: float | None = None
    features: Sequence[str] = ()
    tiles: str | Path | None = None
    arms: Sequence[Any] | None = None
    rewards: Sequence[Any] | None = None
    covariates: Sequence[str] = ()
    hierarchical: bool | str = False
    exclude: bool = False
    models: Sequence[str] = ()
    components: Sequence[str] = ()
    only: str | None = None
    seed: int | None = None
    config: Settings | str | Path | None = None
    snakemake: Sequence[str] = field(default=())


GRID_ONLY = ["origin", "length_scale", "reward_centre", "reward_scale", "features", "tiles"]
GRID_ONLY += ["covariates", "exclude", "components"]


def fit_file(path: Path, out: Path, options: FitOptions, kept: bool = True) -> list[str]:
    """The names of the files that it put in `out`. If that is not `kept`, no later run builds on
    it."""
    changes = _changes(path, options)
    dataset = over_defaults(changes).datasets[DATASET]
    # Reading it here first refuses a faulty file at once, and before anything is written.
    intake = own.read(dataset)
    if options.tiles:
        own_tiles.read(dataset, intake.trials)
    chunks = -(-intake.trials["participant"].nunique() // PEOPLE_A_CHUNK)
    changes["datasets"][DATASET]["file"]["simulated"] = intake.simulated
    changes["datasets"][DATASET].setdefault("chunks", chunks)
    del intake

    scope = Scope(over_defaults(changes), DATASET)
    names = _published(Lab(scope), options)
    if options.only and not (kept or options.snakemake) and scope.config.device == "cpu":
        from humansearch.front.at_once import fit_at_once  # the command need not wait for JAX

        fit_at_once(scope, [Path(name).stem for name in names if name.startswith("fits/")], out)
        return names
    output = Output(out)
    output.claim([*names, "settings.yaml"])
    engine.run(output.work, changes, [f"results/{DATASET}/{n}" for n in names], options.snakemake)
    sources = {name: output.work / "results" / DATASET / name for name in names}
    output.publish(sources | {"settings.yaml": output.work / "config.yaml"}, "fit")
    return names


def _published(lab: Lab, options: FitOptions) -> list[str]:
    fits = [f"fits/{name}.csv" for name in lab.labels]
    if options.only:
        return [
            *(fits if options.bandit or lab.scope.entry.models else fits[:1]),
            "trials.csv",
            "exclusions.csv",
            "missed.csv",
        ]
    names = [path.removeprefix(lab.scope.path("")) for path in lab.report_inputs().values()]
    names += (
        ["bandits/measures.csv"]
        if options.bandit
        else [f"last_round/{name}.csv" for name in lab.models]
    )
    names += ["types/members.csv"] * ("types/centres.csv" in names)
    if "hierarchical/population.csv" in names:
        names += ["hierarchical/people.csv", *(f"hierarchical/{model}.nc" for model in lab.pooled)]
    return [*(name for name in names if name != "warnings.csv"), "regressors.csv", "report.html"]


def _changes(path: Path, options: FitOptions) -> Settings:
    _refuse_clashes(options)
    file: Settings = {
        "path": str(path.resolve()),
        "columns": options.columns and {plain_name(k): v for k, v in options.columns.items()},
        "covariates": [plain_name(name) for name in options.covariates],
        "tiles": options.tiles and str(Path(options.tiles).resolve()),
        "arms": options.arms and list(options.arms),
        "rewards": options.rewards and list(options.rewards),
    } | {key: getattr(options, key) for key in ("origin", "decimal", "exclude")}
    task: Settings = (
        {"arms": 2}
        if options.bandit
        else dict(zip(("width", "height"), options.grid or (), strict=False))
    )
    task |= {key: getattr(options, key) for key in ("reward_centre", "reward_scale")}
    task |= {"features": [plain_name(name) for name in options.features] or None}
    scales = options.length_scale
    if scales is not None:
        scales = dict(scales) if isinstance(scales, Mapping) else {ANY_CONDITION: scales}
    dataset = {"source": OWN_FILE, "file": given(file), "task": given(task)}
    changes: Settings = {
        "datasets": {DATASET: given(dataset | {"true_length_scales": scales})},
        "seed": options.seed,
    }

    if options.hierarchical or options.covariates:
        plan = {"regressors": ["condition", *(n for n in file["covariates"] if n != "condition")]}
        pooling = {"datasets": [DATASET], "plans": {DATASET: plan}} if not options.bandit else {}
        changes["lab"] = {"pooled_bandits": [DATASET] if options.bandit else []}
        changes["hierarchical"] = pooling | {"nuts_for_all": options.hierarchical == "nuts"}
    changes = layered(engine.read_config(options.config), given(changes))
    return anchored(with_models(with_components(changes, options.components), options))


def anchored(changes: Settings) -> Settings:
    """The run has a working folder of its own, so a relative path would miss."""
    return with_references(changes, lambda path: str(Path(shipped(path)).resolve()))


def with_models(changes: Settings, options: FitOptions) -> Settings:
    """A user's models join the config, and the first model is the one that is pooled."""
    if isinstance(options.models, str) or not all(isinstance(each, str) for each in options.models):
        raise StudyError("`models` is a list of names, such as ['mine.py:NAME', 'general'].")
    config, names, own = (
        over_defaults(anchored(changes)),
        [each.rpartition(":")[2] for each in options.models],
        {},
    )
    for name, reference in zip(names, options.models, strict=True):
        if reference.endswith(".py"):
            raise StudyError(f"Name a model of your own as FILE.py:NAME, not as '{reference}'.")
        if ":" in reference:
            if (
                name in config.labels()
                and getattr((config.models | config.bandits.models)[name], "factory", None)
                != anchored({"factory": reference})["factory"]
            ):
                raise StudyError(
                    f"There is a model named {name} already. Rename yours, in {reference}."
                )
            own[name] = {"factory": reference}
    if names and options.components:
        if "general" not in names:
            raise StudyError("--components join the model general. Add it to --models.")
        names += [f"without_{each.rpartition(':')[2]}" for each in options.components]
    added = {"bandits": {"models": own}} if options.bandit else {"models": own}
    changes = (
        layered(changes, added, {"datasets": {DATASET: {"models": names}}}) if names else changes
    )
    config = over_defaults(changes)
    first = Lab(Scope(config, DATASET)).models[0]
    if (
        first == "general"
        or DATASET not in config.hierarchical.datasets
        or "fit" in config.hierarchical.plans.get(DATASET, {})
    ):
        return changes
    pooled = {first: {"label": config.labels()[first], "model": first, "signed": False, "types": 1}}
    return layered(
        changes, {"hierarchical": {"models": pooled, "plans": {DATASET: {"fit": [first]}}}}
    )


def given(settings: Settings) -> Settings:
    return {key: value for key, value in settings.items() if value is not None}


def with_components(changes: Settings, references: Sequence[str]) -> Settings:
    """Each joins the general model, and a rival model is the general one without it."""
    added = {reference.rpartition(":")[2]: reference for reference in references}
    if faulty := [each for each in references if not re.search(r".:\w+$", each)]:
        raise StudyError(f"Name a component as FILE.py:FUNCTION, not as '{faulty[0]}'.")
    if not added:
        return changes
    config = over_defaults(changes, {"components": added})
    general = config.models["general"].model_dump()
    components = [*dict.fromkeys([*general["components"], *added])]
    models = {
        f"without_{name}": general
        | {"label": f"General without {name}", "components": [c for c in components if c != name]}
        for name in added
    }
    rivals = {"rivals": [*dict.fromkeys([*models, *config.lab.rivals])]}
    return layered(
        changes,
        {
            "components": added,
            "models": models | {"general": {"components": components}},
            "lab": rivals,
        },
    )


def _refuse_clashes(options: FitOptions) -> None:
    if options.bandit == (options.grid is not None):
        raise StudyError("Give either --grid WIDTHxHEIGHT or --bandit.")
    for name in GRID_ONLY if options.bandit else ("arms", "rewards"):
        if (value := getattr(options, name)) is not False and value not in (None, (), []):
            kind = "a bandit" if options.bandit else "a grid"
            raise StudyError(f"--{name.replace('_', '-')} does not apply to {kind}. Leave it out.")
    if bool(options.features) != bool(options.tiles):
        raise StudyError("--features names columns of the file --tiles. Give both, or neither.")
    if options.only not in (None, "fits") or options.hierarchical not in (
        False,
        True,
        "approximate",
        "nuts",
    ):
        raise StudyError("`only` can be 'fits', and `hierarchical` can be 'approximate' or 'nuts'.")
