"""What can be wrong with chapter 6's settings."""

from collections.abc import Iterator

from humansearch.io import SIMULATED
from humansearch.study.config import Config
from humansearch.study.config_names import (
    Known,
    faulty_changes,
    faulty_labels,
    unknown_names,
)


def faults(config: Config) -> Iterator[str]:
    filters = config.particle_filter
    played = {
        name: dataset
        for name, dataset in config.datasets.items()
        if dataset.agents == "particle_filter"
    }
    yield from faulty_changes(config, {"particle_filter.models.*": filters.filter})
    labels = [model.get("label") for model in filters.models.values()]
    yield from faulty_labels("particle_filter.models", labels)
    known: Known = {
        "adaptation.datasets": config.datasets_of("grid"),
        "particle_filter.task_of": played,
        "particle_filter.run": filters.models,
        "particle_filter.cohort.models": filters.models,
        "particle_filter.map.priors": filters.priors,
        "particle_filter.settings.prior": filters.priors,
        "particle_filter.models.*.prior": filters.priors,
    }
    yield from unknown_names(config, known)
    for name, dataset in played.items():
        yield from unknown_names(
            config, {"particle_filter.cohort.people": dataset.true_length_scales}
        )
        if dataset.source != SIMULATED or dataset.task.feature_names != ["brightness"]:
            yield (
                f"datasets.{name}: particle filters need source: {SIMULATED}, and a task with "
                "features: [brightness]."
            )
