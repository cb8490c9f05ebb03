"""The config, checked once, with errors that name the key."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from humansearch.errors import StudyError
from humansearch.io import SIMULATED, USER_FILE
from humansearch.io.shipped import ROOT, read_yaml, with_references
from humansearch.settings.data import ANY_CONDITION, Dataset
from humansearch.settings.models import COMPONENT_NAMES, FactoryEntry
from humansearch.settings.section import Changes, explained, layered
from humansearch.study.config import Config
from humansearch.study.config_names import broken_names
from humansearch.tasks.grid.settings import Grid

RESERVED_FOLDERS = ("plan", "logs", "figures", "claims", "benchmarks", SIMULATED)


def over_defaults(*changes: Mapping[str, Any]) -> Config:
    """The whole config, as the Snakefile will see it."""
    return checked(layered(read_yaml(ROOT / "config/config.yaml"), *changes))


def checked(given: Mapping[str, Any]) -> Config:
    try:
        config = Config.model_validate(with_references(given))
    except ValidationError as error:
        problems = list(explained(error))
    else:
        problems = list(_faulty_changes(config)) or [*broken_names(config), *_faults(config)]
    if problems:
        lines = "\n".join(dict.fromkeys(problems))
        raise StudyError(f"The config is not valid (config/README.md lists the keys):\n{lines}")
    datasets = {name: _with_study_grids(config, name) for name in config.datasets}
    return config.model_copy(update={"datasets": datasets})


def _with_study_grids(config: Config, name: str) -> Dataset:
    entry, usual = config.datasets[name], config.study_grids
    if entry.is_bandit or (entry.file and name not in config.replications):
        return entry
    lacking = {key: own for key, own in usual if getattr(entry.task, key, own) is None}
    scales = entry.true_length_scales or {ANY_CONDITION: usual.length_scale}
    return entry.model_copy(
        update={"task": entry.task.model_copy(update=lacking), "true_length_scales": scales}
    )


def _faulty_changes(config: Config) -> Iterator[str]:
    pooling, filters = config.hierarchical, config.particle_filter
    layerings: dict[str, Callable] = {
        "hierarchical.check": partial(pooling.nuts.changed, pooling.check),
        "bandits.pooling.priors": partial(pooling.priors.changed, config.bandits.pooling.priors),
        "benchmarks.filter": partial(filters.filter, config.benchmarks.filter),
    }

    def add(key: str, layer: Callable, changes: Mapping[str, Changes]) -> None:
        layerings.update({key.format(n): partial(layer, each) for n, each in changes.items()})

    add("datasets.{}.gp", config.gp.changed, {n: d.gp for n, d in config.datasets.items()})
    add("hierarchical.plans.{}", pooling.plan.changed, pooling.plans)
    add(
        "hierarchical.models.{}.nuts",
        pooling.nuts.changed,
        {n: m.nuts for n, m in pooling.models.items()},
    )
    add("particle_filter.models.{}", filters.filter, filters.models)
    varied = {
        "gp": config.gp,
        "general": config.general,
        "ucb": config.ucb,
        "task": Grid(width=2, height=2),
    }
    for key, section in varied.items():
        add(
            f"variants.{{}}.{key}",
            section.changed,
            {n: getattr(v, key) for n, v in config.variants.items()},
        )
    for key, layering in layerings.items():
        try:
            layering()
        except ValidationError as error:
            yield from explained(error, key)


def _faults(config: Config) -> Iterator[str]:
    entries = config.models | config.bandits.models
    references = {f"components.{name}": each for name, each in config.components.items()}
    references |= {
        f"The model {n}": m.factory for n, m in entries.items() if isinstance(m, FactoryEntry)
    }
    for key, reference in references.items():
        if (path := reference.rpartition(":")[0]).endswith(".py") and not Path(path).is_file():
            yield f"{key}: there is no file {path}. Check the path."
    for name in set(config.components) & set(COMPONENT_NAMES):
        yield f"components.{name}: one of ours has that name. Choose another."
    for name in sorted(set(config.models) & set(config.bandits.models)):
        yield f"'{name}' names both a grid model and a bandit model. Rename one."
    labelled: dict[str, list] = {
        "variants": [each.label for each in config.variants.values()],
        "hierarchical.models": [each.label for each in config.hierarchical.models.values()],
        "particle_filter.models": [
            each.get("label") for each in config.particle_filter.models.values()
        ],
    }
    for key, labels in labelled.items():
        if not all(labels):
            yield f"{key}: each needs a label."
        for label in filter(lambda label: label and labels.count(label) > 1, labels):
            yield f"{key}: labels must differ, and '{label}' is used twice."
    if config.device == "gpu" and not find_spec("jax_plugins"):
        yield "device: gpu needs JAX's CUDA build. Install humansearch[cuda], or set device: cpu."

    for name, dataset in config.datasets.items():
        features, scales = getattr(dataset.task, "features", []), dataset.true_length_scales
        if name in RESERVED_FOLDERS:
            yield f"datasets.{name}: results/{name} has another use. Choose another name."
        if (dataset.source == USER_FILE) != bool(dataset.file):
            yield f"datasets.{name}: `file` goes with source: {USER_FILE}."
        elif dataset.file and bool(dataset.file.tiles) != bool(features):
            yield f"datasets.{name}: give both task.features and file.tiles, or neither."
        elif dataset.file and dataset.file.exclude and dataset.is_bandit:
            yield f"datasets.{name}.file.exclude: the thesis's rules are for grids. Leave it out."
        elif (
            dataset.file
            and dataset.file.arms
            and dataset.is_bandit
            and len(dataset.file.arms) != dataset.bandit.arms
        ):
            yield (
                f"datasets.{name}.file.arms must hold {dataset.bandit.arms} codes, as task.arms "
                "says."
            )
        elif (
            dataset.is_bandit
            and not dataset.bandit.is_two_coins
            and (not dataset.file or name in config.bandits.datasets)
        ):
            yield (
                f"datasets.{name}: Acuña & Schrater's study needs two arms that pay a loss or a "
                "win."
            )
        elif dataset.models and not dataset.file:
            yield f"datasets.{name}.models is for a file of your own. Use fit and cross_validate."
        if dataset.published_grids and set(dataset.published_grids) != set(scales):
            yield f"datasets.{name}.published_grids must name each of {', '.join(scales)}."
        if not (dataset.file or dataset.is_bandit) and (ANY_CONDITION in scales or not scales):
            yield f"datasets.{name}.true_length_scales must name each condition."
        if dataset.agents == "particle_filter" and (dataset.source, features) != (
            SIMULATED,
            ["brightness"],
        ):
            yield (
                f"datasets.{name}: particle filters need source: {SIMULATED}, and a task with "
                "features: [brightness]."
            )
        if dataset.source == SIMULATED and dataset.select:
            yield f"datasets.{name}.select does not apply to a simulated dataset; use cohort."
