"""The files that come with the study, in a checkout or in an installed package."""

from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the Snakefile and its folders inside the package.
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1]


def shipped(argument: str) -> str:
    """A path such as config/quick.yaml means our own, unless the working folder has one."""
    ours = argument.startswith(("config/", "profiles/", "resources/example/"))
    absent = ours and not Path(argument).exists() and (ROOT / argument).exists()
    return str(ROOT / argument) if absent else argument


def find_examples(config: dict[str, Any]) -> None:
    """In place, so that a config can name the examples from any folder."""
    for name, reference in config["components"].items():
        path, colon, function = reference.rpartition(":")
        config["components"][name] = shipped(path) + colon + function
    for dataset in config["datasets"].values():
        if "file" in dataset:
            dataset["file"]["path"] = shipped(dataset["file"]["path"])
