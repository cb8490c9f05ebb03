"""Which variants a what-if tries, and which tables of measures each can change."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from humansearch.io.shipped import ROOT, read_yaml
from humansearch.settings.faults import suggestion
from humansearch.settings.models import Variant
from humansearch.study.config import Config
from humansearch.study.scope import Scope
from humansearch.study.wu2018.wiring import LOCALITY_FITS, LOCALITY_FOLDS

NAMING = {"label", "reading"}


class Refusal(SystemExit):
    """While Snakemake plans jobs, it adds a traceback to any `Exception`, even its own."""

    def __init__(self, text: str) -> None:
        super().__init__(f"Error: {text}")


@cache
def shipped_variants() -> dict[str, Variant]:
    entries = read_yaml(ROOT / "config/config.yaml")["variants"]
    return {name: Variant(**entry) for name, entry in entries.items()}


def chosen(config: Config) -> list[str]:
    """The variant that `what_if` names, or else those that a user's config adds or redefines."""
    if config.what_if:
        return [config.what_if]
    shipped = shipped_variants()
    if added := [name for name, each in config.variants.items() if each != shipped.get(name)]:
        return added
    raise Refusal(
        "There is no variant to try. Put one in a file, as in\n"
        "  variants: {l1_30: {label: L1 strength 30, general: {l1: 30}}}\n"
        "and run `snakemake what_if --configfile FILE`. Or name one from config/config.yaml: "
        f"`snakemake what_if --config what_if=NAME`. Those are {', '.join(shipped)}."
    )


class WhatIf:
    """For one variant. `paths` are the baseline's tables of measures that chapter 5 is judged on.

    `measures` has both versions of each that the variant can change. The rest are `untouched`, and
    no job runs for them, not even the baseline's.
    """

    def __init__(self, config: Config, name: str, paths: Sequence[str]) -> None:
        _check_name(config, name)
        self.measures: dict[str, str] = {}
        self.untouched: list[str] = []
        for path in paths:
            table = path.removeprefix("results/")
            dataset, _, file = table.partition("/")
            scope = Scope(config, dataset, name)
            models = _models_behind(scope, file)
            if scope.setups(models) == scope.main.setups(models):
                self.untouched.append(table)
            else:
                self.measures |= {f"baseline.{table}": path, f"variant.{table}": scope.path(file)}

        sample = Scope(config, "wu2018", name)
        changes = "; ".join(_differences(sample))
        if not self.measures:
            cause = (
                f"None of them reads what it sets ({changes})."
                if changes
                else "It sets nothing that differs from the baseline."
            )
            raise Refusal(
                f"The variant '{name}' changes none of chapter 5's models, so no verdict there can "
                f"move. {cause} Under variants.{name}, give another value to a key of `general`, "
                "`gp` or `ucb`. docs/what-if.md says what a variant can change."
            )
        self.title = f"{sample.changes.label} ({changes})" if changes else sample.changes.label


def _check_name(config: Config, name: str) -> None:
    if name not in config.variants:
        raise Refusal(
            f"There is no variant called '{name}'. {suggestion(name, config.variants)} "
            "For one of your own, give its file after --configfile."
        )
    variant = config.variants[name]
    shipped = shipped_variants().get(name, variant)
    if variant.model_dump(exclude=NAMING) != shipped.model_dump(exclude=NAMING):
        raise Refusal(
            f"variants.{name}: the study has a variant of that name with other settings, and "
            "yours would overwrite its results. Choose another name."
        )


def _models_behind(scope: Scope, file: str) -> list[str]:
    return {
        "measures.csv": scope.entry.fit + scope.entry.cross_validate,
        "locality/measures.csv": LOCALITY_FITS + LOCALITY_FOLDS,
    }[file]


def _differences(scope: Scope) -> Iterator[str]:
    config, entry, variant = scope.config, scope.entry, scope.changes
    baseline = {
        "general": config.general.model_dump(),
        "gp": config.gp.changed(entry.gp).model_dump(),
        "ucb": config.ucb.model_dump(),
        "task": entry.task.model_dump(),
        "true_length_scales": entry.true_length_scales,
    }
    found = list(_changed_keys(variant.model_dump(include=set(baseline)), baseline))
    yield from found
    if found and variant.family:
        yield f"for the family {variant.family} alone"


def _changed_keys(
    changes: Mapping[str, Any], baseline: Mapping[str, Any], prefix: str = ""
) -> Iterator[str]:
    for key, value in changes.items():
        before = baseline.get(key)
        if isinstance(value, Mapping):
            yield from _changed_keys(value, baseline[key], f"{prefix}{key}.")
        elif value != before:
            yield f"{prefix}{key} is {_shown(value)}, not {_shown(before)}"


def _shown(value: Any) -> str:
    """As a config would have it."""
    return json.dumps(value).strip('"').removesuffix(".0")
