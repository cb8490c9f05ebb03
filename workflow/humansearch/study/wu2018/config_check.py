"""What can be wrong with chapter 5's settings."""

from collections.abc import Iterator

from humansearch.study.config import Config
from humansearch.study.config_names import (
    Known,
    general_models,
    unknown_names,
)


def faults(config: Config) -> Iterator[str]:
    known: Known = {
        # Clusters are named by these two components.
        "clusters.model": general_models(config, "reward", "local"),
        "sensitivity.variants": config.variants,
        "sensitivity.probes": config.variants,
    }
    return unknown_names(config, known)
