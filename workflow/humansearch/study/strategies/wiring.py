"""The checks of the settings of chapters 2 to 4, and what differs between their datasets."""

from collections.abc import Iterator

from humansearch.io import SIMULATED
from humansearch.study.config import Config
from humansearch.study.config_names import unknown
from humansearch.study.scope import Scope


def faults(config: Config) -> Iterator[str]:
    rivals = [
        name for name in config.models if name not in ("general", *config.strategies.ablations)
    ]
    yield from unknown("strategies.rivals", config.strategies.rivals, rivals)
    for name, counts in config.cohort.experiments.items():
        yield from unknown(f"cohort.experiments.{name}", counts, config.cohort.types)
    for name in cohorts(config):
        conditions = config.datasets[name].true_length_scales
        yield from unknown("cohort.experiments", config.cohort.experiments, conditions)


def cohorts(config: Config) -> list[str]:
    """The datasets that `cohort` plays."""
    grids = {name: config.datasets[name] for name in config.datasets_of("grid")}
    return [
        name for name in grids if (grids[name].source, grids[name].agents) == (SIMULATED, "general")
    ]


def varied_fits(scope: Scope) -> dict[str, str]:
    """The last of `development.models`, under each of its variants."""
    development = scope.config.development
    model = development.models[-1]
    scopes = scope.with_variants(development.variants)[1:]
    return {f"fits.{model}.{each.variant}": each.table("fits", model) for each in scopes}
