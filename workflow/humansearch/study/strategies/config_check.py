"""What can be wrong with the settings of chapters 2 to 4."""

from collections.abc import Iterator

from humansearch.io import SIMULATED
from humansearch.study.config import Config
from humansearch.study.config_names import (
    Known,
    general_models,
    unknown_names,
)


def faults(config: Config) -> Iterator[str]:
    rivals = [name for name in config.models if name != "general"]
    known: Known = {
        "strategies.datasets": config.datasets_of("grid"),
        "strategies.ablations": rivals,
        "strategies.rivals": [name for name in rivals if name not in config.strategies.ablations],
        "development.models": general_models(config, "reward", "uncertainty"),
        "development.variants": config.variants,
        "cohort.experiments.*": config.cohort.types,
    }
    yield from unknown_names(config, known)
    for name in config.datasets_of("grid"):
        dataset = config.datasets[name]
        if dataset.source == SIMULATED and dataset.agents == "general":
            yield from unknown_names(config, {"cohort.experiments": dataset.true_length_scales})
