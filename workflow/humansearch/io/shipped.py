"""The files that come with the study, in a checkout or in an installed package."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml

from humansearch.io import IN_MEMORY

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the Snakefile and its folders inside the package.
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1]


FILE_KEYS = ("path", "tiles", "games")


def shipped(argument: str) -> str:
    """A path such as config/quick.yaml means our own, unless the working folder has one."""
    ours = argument.startswith(("config/", "profiles/", "resources/example/"))
    absent = ours and not Path(argument).exists() and (ROOT / argument).exists()
    return str(ROOT / argument) if absent else argument


def with_references(
    config: Mapping[str, Any], find: Callable[[str], str] = shipped
) -> dict[str, Any]:
    """The config with each path of a user's file found. By default that finds the examples."""

    def found(value: Any, *keys: str) -> Any:
        if isinstance(value, Mapping):
            return {key: found(inner, *keys, key) for key, inner in value.items()}
        if not isinstance(value, str) or value == IN_MEMORY:
            return value
        if keys[0] == "components" or keys[-1] == "factory":
            path, colon, name = value.rpartition(":")
            return find(path) + colon + name if path.endswith(".py") else value
        return find(value) if keys[-2:-1] == ("file",) and keys[-1] in FILE_KEYS else value

    return found(config)


def read_yaml(path: Path) -> Any:
    """By the C parser, which is ten times as fast."""
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
