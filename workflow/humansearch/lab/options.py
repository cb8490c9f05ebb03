"""The options of `fit`, as changes to the config. One that is not given changes nothing."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from humansearch.errors import StudyError
from humansearch.io import IN_MEMORY, USER_FILE, user_filters
from humansearch.io.shipped import shipped, with_references
from humansearch.lab import engine
from humansearch.lab.engine import Settings
from humansearch.lab.report.wiring import Lab
from humansearch.settings.data import ANY_CONDITION, GIVEN, plain_name
from humansearch.settings.section import layered
from humansearch.study.config_check import over_defaults
from humansearch.study.scope import Scope

DATASET = "own"
Table: TypeAlias = pd.DataFrame | str | Path
# By column, or as the command takes them.
Tests: TypeAlias = Mapping[str, Any] | Sequence[str]


@dataclass(frozen=True, kw_only=True)
class FitOptions:
    """docs/own-data.md describes each, as an option of the command."""

    grid: tuple[int, int] | None = None
    bandit: bool = False
    columns: Mapping[str, str] | None = None
    name_pattern: str | None = None
    sheets: str | None = None
    in_order: bool = False
    spellings: str | None = None
    where: Tests | None = None
    revealed: Tests | None = None
    missing: Sequence[Any] | Mapping[str, Any] = ()
    within: str | None = None
    origin: int | None = None
    decimal: str | None = None
    length_scale: float | Mapping[str, float] | None = None
    reward_centre: float | None = None
    reward_scale: float | None = None
    features: Sequence[str] = ()
    tiles: Table | None = None
    grids: Table | None = None
    schedule: Table | None = None
    arms: Sequence[Any] | None = None
    rewards: Sequence[Any] | None = None
    points: bool = False
    covariates: Sequence[str] = ()
    hierarchical: bool | str = False
    exclude: bool = False
    models: Sequence[str] = ()
    components: Sequence[str] = ()
    only: str | None = None
    seed: int | None = None
    config: Settings | str | Path | None = None
    snakemake: Sequence[str] = ()


GRID_ONLY = ["origin", "length_scale", "features", "tiles", "grids", "exclude", "components"]
BANDIT_ONLY = ["arms", "rewards", "points", "schedule"]


def changes_of(path: Path | str, options: FitOptions) -> Settings:
    _refuse_clashes(options)
    columns = {plain_name(name): own or "" for name, own in (options.columns or {}).items()}
    file: Settings = {
        "path": str(path),
        "columns": {name: str(heading) for name, heading in columns.items()} or None,
        "where": _tests("where", options.where),
        "revealed": _tests("revealed", options.revealed),
        "missing": _codes(options.missing) or None,
        "covariates": [plain_name(name) for name in as_list(options.covariates)] or None,
        "tiles": absolute(options.tiles),
        "games": absolute(options.grids) or absolute(options.schedule),
        "arms": as_list(options.arms) or None,
        "rewards": as_list(options.rewards) or None,
        "exclude": options.exclude or None,
        "in_order": options.in_order or None,
    }
    for key in ("origin", "decimal", "within", "name_pattern", "sheets", "spellings"):
        file[key] = getattr(options, key)
    theirs = _without_estimates(engine.read_config(options.config))
    task: Settings = dict(zip(("width", "height"), options.grid or (), strict=False))
    if options.bandit:
        task = {"arms": len(file["arms"] or ()) or None, "points": options.points or None}
        theirs = layered(
            {"datasets": {DATASET: {"task": {"arms": 2}}}, "bandits": {"folds": "each"}}, theirs
        )
    task |= {key: getattr(options, key) for key in ("reward_centre", "reward_scale")}
    task |= {"features": [plain_name(name) for name in as_list(options.features)] or None}
    scales = options.length_scale
    if scales is not None:
        scales = dict(scales) if isinstance(scales, Mapping) else {ANY_CONDITION: scales}
    dataset = {"source": USER_FILE, "file": given(file), "task": given(task)}
    ours = {
        "datasets": {DATASET: given(dataset | {"true_length_scales": scales})},
        "seed": options.seed,
    }
    changes = anchored(layered(theirs, engine.plain(given(ours))))
    covariates = over_defaults(changes).datasets[DATASET].user_file.covariates

    if options.hierarchical or options.covariates:
        regressors = [*dict.fromkeys(["condition", *map(plain_name, covariates)])]
        plan = {"hierarchical": {"plans": {DATASET: {"regressors": regressors}}}}
        changes = layered(changes, plan) if options.covariates else layered(plan, changes)
        pooled = (
            {"lab": {"pooled_bandits": [DATASET]}}
            if options.bandit
            else {"hierarchical": {"datasets": [DATASET]}}
        )
        method = (
            {"nuts_for_all": options.hierarchical == "nuts"}
            if isinstance(options.hierarchical, str)
            else {}
        )
        changes = layered(changes, pooled, {"hierarchical": method})
    return anchored(with_models(with_components(changes, as_list(options.components)), options))


def absolute(table: Table | None) -> str | None:
    if isinstance(table, pd.DataFrame):
        return IN_MEMORY
    return str(Path(shipped(str(table))).resolve()) if table else None


def frames_of(options: object) -> dict[str, pd.DataFrame]:
    """The further tables that came as DataFrames, by their keys in a config."""
    keys = {"tiles": "tiles", "grids": "games", "schedule": "games"}
    tables = {name: getattr(options, name, None) for name in keys}
    return {keys[name]: own for name, own in tables.items() if isinstance(own, pd.DataFrame)}


def as_list(values: Any) -> list:
    """One value may stand for a list of it."""
    if values is None:
        return []
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _tests(option: user_filters.Option, tests: Tests | None) -> Settings | None:
    if isinstance(tests, Mapping):
        return {str(key): as_list("" if own is None else own) for key, own in tests.items()} or None
    return user_filters.parsed(option, as_list(tests)) or None


def _codes(missing: Any) -> list:
    if isinstance(missing, Mapping):
        return [f"{name}={code}" for name, own in missing.items() for code in as_list(own) or [""]]
    return list(dict.fromkeys("NaN" if pd.isna(code) else code for code in as_list(missing)))


def _without_estimates(theirs: Settings) -> Settings:
    """One study's settings.yaml may serve as another's config. What was estimated there, and has
    not been edited since, is estimated afresh."""
    with suppress(AttributeError):  # the config's own check names what is not a mapping
        entry = theirs.get("datasets", {}).get(DATASET, {})
        for name, used in entry.pop("used", {}).items():
            holder, key = (
                (entry, "true_length_scales")
                if name == "length_scale"
                else (entry.get("task", {}), name)
            )
            if used.get("origin") != GIVEN and holder.get(key) == used.get("value"):
                holder.pop(key, None)
    return theirs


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
        dict[str, Settings](),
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
            if own.setdefault(name, {"factory": reference})["factory"] != reference:
                raise StudyError(
                    f"Two of your models are named {name}. Rename one, in {reference}."
                )
    if names and options.components:
        if "general" not in names:
            raise StudyError("--components join the model general. Add it to --models.")
        names += [f"without_{each.rpartition(':')[2]}" for each in as_list(options.components)]
    names = list(dict.fromkeys(names))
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
    if twice := set(references) - set(added.values()):
        raise StudyError(f"Two of your components have one name. Rename one, in {min(twice)}.")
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
    for name in GRID_ONLY if options.bandit else BANDIT_ONLY:
        if (value := getattr(options, name)) is not False and as_list(value):
            kind = "a bandit" if options.bandit else "a grid"
            raise StudyError(f"--{name.replace('_', '-')} does not apply to {kind}. Leave it out.")
    if options.points and as_list(options.rewards):
        raise StudyError("--rewards names a loss and a win, and --points takes amounts. Give one.")
    if bool(as_list(options.features)) != (options.tiles is not None):
        raise StudyError("--features names columns of the file --tiles. Give both, or neither.")
    if not isinstance(options.within, str | None):
        raise StudyError("`within` names one column. To cross two factors, join them in one.")
    if options.only not in (None, "fits", "crossval"):
        raise StudyError("`only` can be 'fits' or 'crossval'.")
    if options.hierarchical not in (False, True, "approximate", "nuts"):
        raise StudyError("`hierarchical` can be True, 'approximate' or 'nuts'.")
