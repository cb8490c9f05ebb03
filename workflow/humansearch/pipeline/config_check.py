"""The config against its schema, with errors that name the key."""

import difflib
import math
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators
from snakemake.exceptions import WorkflowError

from humansearch.data import COMPONENT_NAMES, OWN_FILE, SIMULATED
from humansearch.data.shipped import find_examples
from humansearch.pipeline.adaptation import FILTERS
from humansearch.pipeline.bandits import is_bandit
from humansearch.pipeline.own_files import completed

GRID_READERS, BANDIT_READERS = ("wu2018", "schulz2019"), ("gershman2016",)
# JSON Schema counts 3.0 as an integer and NaN as a number; the steps can use neither.
_TYPES = Draft202012Validator.TYPE_CHECKER.redefine_many(
    {
        "integer": lambda _, value: type(value) is int,
        "number": lambda _, value: type(value) in (int, float) and math.isfinite(value),
    }
)
_Validator = validators.extend(Draft202012Validator, type_checker=_TYPES)


def check_config(config: dict[str, Any], schema_path: Path) -> None:
    """Also reads, in place, numbers that arrive as text: YAML's `1e-4`, and all of `--config`."""
    validator = _Validator(yaml.safe_load(schema_path.read_text(encoding="utf-8")))
    if isinstance(config["datasets"], dict):
        config["datasets"] = {name: completed(each) for name, each in config["datasets"].items()}
    for error in list(validator.iter_errors(config)):
        if error.validator == "type" and isinstance(error.instance, str):
            _reread(config, error)
    problems = [line for error in validator.iter_errors(config) for line in _explain(error)]
    if not problems:
        find_examples(config)
        problems = [*_broken_references(config), *_own_faults(config)]
    if problems:
        raise WorkflowError(
            "The config is not valid (config/README.md lists the keys):\n" + "\n".join(problems)
        )


def _reread(config: dict[str, Any], error: ValidationError) -> None:
    *parents, key = error.absolute_path
    section: Any = config
    for parent in parents:
        section = section[parent]
    words = {"true": True, "false": False, "null": None}
    text = str(error.instance)
    try:
        section[key] = int(text) if text.isdecimal() else float(text)
    except ValueError:
        section[key] = words.get(text.lower(), text)


def _explain(error: ValidationError) -> Iterator[str]:
    path = [str(part) for part in error.absolute_path]
    if error.validator != "additionalProperties":
        yield f"{'.'.join(path)}: {error.message}."
        return
    schema: Any = error.schema
    section: Any = error.instance
    for key in section:
        if key not in schema["properties"]:
            name = ".".join([*path, str(key)])
            yield f"Unknown key '{name}'. {_suggest(str(key), schema['properties'])}"


def _suggest(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f"Did you mean '{close[0]}'?" if close else f"Use one of: {', '.join(known)}."


def _broken_references(config: dict[str, Any]) -> Iterator[str]:
    bandits = [name for name, dataset in config["datasets"].items() if is_bandit(dataset)]
    bandit_references = _bandit_references(config, bandits)
    # Every other part of the study runs on grids.
    config = config | {
        "datasets": {n: d for n, d in config["datasets"].items() if n not in bandits}
    }
    models, datasets, variants = config["models"], config["datasets"], config["variants"]
    references = [
        ("clusters.model", [config["clusters"]["model"]], _can_cluster(models)),
        ("sensitivity.variants", config["sensitivity"]["variants"], variants),
        ("sensitivity.probes", config["sensitivity"]["probes"], variants),
        ("benchmarks.dataset", [config["benchmarks"]["dataset"]], datasets),
        ("benchmarks.crossval_dataset", [config["benchmarks"]["crossval_dataset"]], datasets),
    ]
    references += _strategy_references(config) + _pooling_references(config)
    references += _filter_references(config) + _lab_references(config) + bandit_references
    grid_files = [n for n, s in config["sources"].items() if s["reader"].endswith("_grids")]
    trial_files = [n for n, s in config["sources"].items() if s["reader"] in GRID_READERS]
    for name, dataset in datasets.items():
        published, scales = dataset.get("published_grids", {}), dataset["true_length_scales"]
        if published and set(published) != set(scales):
            yield f"datasets.{name}.published_grids must name each of {', '.join(scales)}."
        if dataset.get("agents") == FILTERS:
            people = config[FILTERS]["cohort"]["people"]
            references.append((f"{FILTERS}.cohort.people", people, scales))
            if dataset["source"] != SIMULATED or dataset["task"].get("features") != ["brightness"]:
                yield (
                    f"datasets.{name}: particle filters need source: {SIMULATED}, "
                    "and a task with features: [brightness]."
                )
        elif dataset["source"] == SIMULATED:
            references.append(("cohort.experiments", config["cohort"]["experiments"], scales))
        if dataset["source"] == SIMULATED and dataset["select"]:
            yield f"datasets.{name}.select does not apply to a simulated dataset; use cohort."
        references += [
            (f"datasets.{name}.source", [dataset["source"]], [*trial_files, SIMULATED, OWN_FILE]),
            (f"datasets.{name}.published_grids", published.values(), grid_files),
            (f"datasets.{name}.fit", dataset["fit"], models),
            (f"datasets.{name}.cross_validate", dataset["cross_validate"], models),
            (f"datasets.{name}.compare_by_aic", dataset["compare_by_aic"], dataset["fit"]),
        ]
    conditions = {name for dataset in datasets.values() for name in dataset["true_length_scales"]}
    for name, variant in variants.items():
        scales = variant.get("true_length_scales", {})
        references.append((f"variants.{name}.true_length_scales", scales, sorted(conditions)))
    for key, names, known in references:
        for name in names:
            if name not in known:
                yield f"{key}: '{name}' is not available. {_suggest(name, known)}"

    labelled = {"variants": variants} | {
        f"{key}.models": config[key]["models"] for key in ("hierarchical", FILTERS)
    }
    for key, entries in labelled.items():
        labels = [entry["label"] for entry in entries.values()]
        for label in sorted({label for label in labels if labels.count(label) > 1}):
            yield f"{key}: labels must differ, and '{label}' is used twice."
    for name in sorted(set(models) & set(config["bandits"]["models"])):
        yield f"'{name}' names both a grid model and a bandit model. Rename one."
    search = config["general"]["scale_search"]
    if search["lowest"] >= search["highest"]:
        yield "general.scale_search: lowest must be below highest."
    clusterings = {"": config["clusters"], "strategies.": config["strategies"]["clusters"]}
    for parent, clusters in clusterings.items():
        if clusters["compare_k"] > clusters["largest_k"]:
            yield f"{parent}clusters.compare_k must not exceed {parent}clusters.largest_k."


def _strategy_references(config: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    """Each is a key, the names that it holds, and the names that it may hold."""
    own, cohort, models = config["strategies"], config["cohort"], config["models"]
    playable = [n for n, model in models.items() if model["family"] == "general" and n != "general"]
    with_gp = [
        n for n, m in models.items() if {"reward", "uncertainty"} <= {*m.get("components", ())}
    ]
    cohorts = [
        name
        for name, each in config["datasets"].items()
        if each["source"] == SIMULATED and each.get("agents") != FILTERS
    ]
    return [
        ("strategies.datasets", own["datasets"], config["datasets"]),
        ("strategies.ablations", own["ablations"], playable),
        ("strategies.rivals", own["rivals"], [n for n in playable if n not in own["ablations"]]),
        ("development.models", config["development"]["models"], with_gp),
        ("development.variants", config["development"]["variants"], config["variants"]),
        ("benchmarks.cohort", [config["benchmarks"]["cohort"]], cohorts),
        *(
            (f"cohort.experiments.{name}", counts, cohort["types"])
            for name, counts in cohort["experiments"].items()
        ),
    ]


def _can_cluster(models: dict[str, Any]) -> list[str]:
    """Clusters are named by these two components."""
    return [n for n, m in models.items() if {"reward", "local"} <= {*m.get("components", ())}]


def _pooling_references(config: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    own, models = config["hierarchical"], config["models"]
    poolable = [name for name, model in models.items() if len(model.get("components", ())) > 1]
    with_textbook = [
        name
        for name, entry in own["models"].items()
        if entry["types"] == 1 and not models.get(entry["model"], {}).get("free_length_scale")
    ]
    references = [
        ("hierarchical.datasets", own["datasets"], config["datasets"]),
        ("hierarchical.plans", own["plans"], config["datasets"]),
        ("hierarchical.recovery.model", [own["recovery"]["model"]], own["models"]),
        ("benchmarks.pooled_model", [config["benchmarks"]["pooled_model"]], with_textbook),
    ]
    for name, entry in own["models"].items():
        allowed = poolable if entry["types"] == 1 else _can_cluster(models)
        references.append((f"hierarchical.models.{name}.model", [entry["model"]], allowed))
    plans = {"plan": own["plan"]} | {f"plans.{name}": each for name, each in own["plans"].items()}
    for name, plan in plans.items():
        for key in ("fit", "nuts", "check", "cross_validate", "predict"):
            references.append((f"hierarchical.{name}.{key}", plan.get(key, []), own["models"]))
    return references


def _filter_references(config: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    own, datasets = config[FILTERS], config["datasets"]
    played = [name for name, each in datasets.items() if each.get("agents") == FILTERS]
    settings = {"settings": own["settings"]} | {f"models.{n}": m for n, m in own["models"].items()}
    return [
        ("adaptation.datasets", config["adaptation"]["datasets"], datasets),
        (f"{FILTERS}.task_of", [own["task_of"]], played),
        (f"{FILTERS}.run", own["run"], own["models"]),
        (f"{FILTERS}.cohort.models", own["cohort"]["models"], own["models"]),
        (f"{FILTERS}.map.priors", own["map"]["priors"], own["priors"]),
        *(
            (f"{FILTERS}.{key}.prior", [each["prior"]], own["priors"])
            for key, each in settings.items()
            if "prior" in each
        ),
    ]


def _bandit_references(config: dict[str, Any], bandits: list[str]) -> list[tuple[str, Any, Any]]:
    own, datasets = config["bandits"], config["datasets"]
    files = [name for name, each in config["sources"].items() if each["reader"] in BANDIT_READERS]
    planned = [name for name, model in own["models"].items() if model["values"] != "q_learning"]
    return [
        ("bandits.datasets", own["datasets"], bandits),
        ("bandits.fit", own["fit"], own["models"]),
        ("bandits.fit (its first model)", own["fit"][:1], planned),
        ("lab.pooled_bandits", config["lab"]["pooled_bandits"], bandits),
        ("bandits.pooling.models", own["pooling"]["models"], planned),
        ("bandits.cohort.agent", [own["cohort"]["agent"]], own["agents"]),
        ("bandits.recovery.kinds", own["recovery"]["kinds"], own["agents"]),
        ("benchmarks.bandit_dataset", [config["benchmarks"]["bandit_dataset"]], bandits),
        *(
            (f"datasets.{n}.source", [datasets[n]["source"]], [*files, SIMULATED, OWN_FILE])
            for n in bandits
        ),
    ]


def _lab_references(config: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    models, plan, known = (
        config["models"],
        config["plan"],
        [*COMPONENT_NAMES, *config["components"]],
    )
    rivals, general = (
        [name for name in models if name != "general"],
        models["general"]["components"],
    )
    nested = [n for n in rivals if {*models[n].get("components", [None])} <= {*general}]
    return [
        ("lab.rivals", config["lab"]["rivals"], rivals),
        ("plan.rivals", plan["rivals"], nested),
        ("plan.parameter", [plan["parameter"]], general),
        ("plan.theta", plan["theta"], known),
        *((f"models.{n}.components", m.get("components", ()), known) for n, m in models.items()),
    ]


def _own_faults(config: dict[str, Any]) -> Iterator[str]:
    for name, reference in config["components"].items():
        if name in COMPONENT_NAMES:
            yield f"components.{name}: one of ours has that name. Choose another."
        if not Path(path := reference.rpartition(":")[0]).is_file():
            yield f"components.{name}: there is no file {path}. Check the path."
    for name, dataset in config["datasets"].items():
        if name in ("plan", "logs", "figures", "claims", "benchmarks", SIMULATED):
            yield f"datasets.{name}: results/{name} has another use. Choose another name."
        if (dataset["source"] == OWN_FILE) != ("file" in dataset):
            yield f"datasets.{name}: `file` goes with source: {OWN_FILE}."
        elif "file" in dataset and ("tiles" in dataset["file"]) != bool(
            dataset["task"].get("features")
        ):
            yield f"datasets.{name}: give both task.features and file.tiles, or neither."
        elif "file" in dataset and dataset["file"]["exclude"] and is_bandit(dataset):
            yield f"datasets.{name}.file.exclude: the thesis's rules are for grids. Leave it out."
    if config["device"] == "gpu" and not find_spec("jax_plugins"):
        yield "device: gpu needs JAX's CUDA build. Install humansearch[cuda], or set device: cpu."
