"""What each part's config_check.py is written with.

A key is a path in the config. A `*` in it stands for every entry of a mapping.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from humansearch.settings.models import GeneralEntry
from humansearch.settings.section import explained, suggestion
from humansearch.study.config import Config

# By key, the names that it may hold.
Known = dict[str, Collection[str]]


def unknown(key: str, names: Any, known: Collection[str]) -> Iterator[str]:
    """A message for each name under `key` that is not `known`. There may be one, or several."""
    for name in map(str, names if isinstance(names, list | dict) else [names]):
        if name not in known:
            yield f"{key}: '{name}' is not available. {suggestion(name, known)}"


def unknown_names(config: Config, known: Known) -> Iterator[str]:
    """The same for several keys."""
    for pattern, names in known.items():
        for key, value in _values(config, pattern):
            yield from unknown(key, value, names)


def faulty_changes(config: Config, layers: Mapping[str, Callable]) -> Iterator[str]:
    """Messages for keys that hold changes to a section, each with the function that makes them."""
    for pattern, layer in layers.items():
        for key, changes in _values(config, pattern):
            try:
                layer(changes)
            except ValidationError as error:
                yield from explained(error, key)


def faulty_labels(key: str, labels: list[Any]) -> Iterator[str]:
    if not all(labels):
        yield f"{key}: each needs a label."
    for label in labels:
        if label and labels.count(label) > 1:
            yield f"{key}: labels must differ, and '{label}' is used twice."


def general_models(config: Config, *components: str) -> dict[str, GeneralEntry]:
    """The models of the general family that have these components."""
    return {
        name: model
        for name, model in config.models.items()
        if isinstance(model, GeneralEntry) and {*components} <= {*model.components}
    }


def _values(config: Config, pattern: str) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = [("", config)]
    for part in pattern.split("."):
        found = [
            (f"{key}.{name}".lstrip("."), value)
            for key, section in found
            for name, value in dict(section).items()
            if part in ("*", name)
        ]
    return found
