"""What can be wrong with the settings of the pooled models."""

from collections.abc import Iterator

from humansearch.study.config import Config
from humansearch.study.config_names import (
    Known,
    faulty_changes,
    faulty_labels,
    general_models,
    unknown,
    unknown_names,
)

LISTS = ("fit", "nuts", "check", "cross_validate")


def faults(config: Config) -> Iterator[str]:
    pooling = config.hierarchical
    layers = {
        "hierarchical.check": pooling.nuts.changed,
        "hierarchical.models.*.nuts": pooling.nuts.changed,
        "hierarchical.plans.*": pooling.plan.changed,
        "bandits.pooling.priors": pooling.priors.changed,
    }
    yield from faulty_changes(config, layers)
    yield from faulty_labels(
        "hierarchical.models", [model.label for model in pooling.models.values()]
    )
    known: Known = {
        "hierarchical.datasets": config.datasets,
        "hierarchical.plans": config.datasets,
        "hierarchical.recovery.model": pooling.models,
    }
    usual = [*pooling.models, *config.models]
    known |= {f"hierarchical.plan.{key}": usual for key in (*LISTS, "predict")}
    yield from unknown_names(config, known | {"hierarchical.plans.*.predict": usual})
    for name in pooling.plans.keys() & config.datasets.keys():
        models = [*pooling.models, *config.for_task(config.datasets[name].task).models]
        for key in LISTS:
            yield from unknown(
                f"hierarchical.plans.{name}.{key}", pooling.plans[name].get(key, []), models
            )
    for name, entry in pooling.models.items():
        general = (
            general_models(config, "reward", "local") if entry.types > 1 else general_models(config)
        )
        allowed = general if entry.signed or entry.types > 1 else config.models
        yield from unknown(f"hierarchical.models.{name}.model", entry.model, allowed)
