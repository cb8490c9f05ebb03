"""A reproducible replication of how people explore. docs/python.md describes the public names."""

from importlib import import_module
from typing import Any

__all__ = ["StudyError", "example_trials", "fit", "plan"]


def __getattr__(name: str) -> Any:
    # Imported on use: every job imports this package, and reruns when what it imports changes.
    if name in __all__:
        return getattr(import_module("humansearch.api"), name)
    raise AttributeError(f"module 'humansearch' has no attribute {name!r}")
