"""What can be wrong with the leaderboard's settings."""

from collections.abc import Iterator

from humansearch.study.config import Config
from humansearch.study.config_names import (
    Known,
    unknown_names,
)
from humansearch.study.extended.settings import EXTENDED


def faults(config: Config) -> Iterator[str]:
    known: Known = {
        "leaderboard.datasets": config.datasets,
        "leaderboard.development": config.datasets,
        "leaderboard.folds": config.datasets_of("grid"),
        "leaderboard.variant": config.variants,
        "leaderboard.leave_out": [
            name for name in config.labels() if name not in ("general", EXTENDED)
        ],
        "leaderboard.published": config.models,
        "leaderboard.thesis": config.models,
    }
    return unknown_names(config, known)
