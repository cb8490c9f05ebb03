"""What can be wrong with the settings of Acuña & Schrater's study."""

from collections.abc import Iterator

from humansearch.study.config import Config
from humansearch.study.config_names import (
    Known,
    unknown_names,
)


def faults(config: Config) -> Iterator[str]:
    bandits, datasets = config.bandits, config.datasets_of("bandit")
    known: Known = {
        "bandits.datasets": datasets,
        "bandits.fit": bandits.models,
        "bandits.pooling.models": bandits.models,
        "bandits.pooling.left_out": datasets,
        "bandits.pooling.left_out.*": bandits.models,
        "bandits.cohort.agent": bandits.agents,
        "bandits.recovery.kinds": bandits.agents,
    }
    yield from unknown_names(config, known)
    for name in datasets:
        dataset = config.datasets[name]
        if (name in bandits.datasets or not dataset.file) and not dataset.task.is_two_coins:
            yield (
                f"datasets.{name}: Acuña & Schrater's study needs two arms that pay a loss or a "
                "win."
            )
