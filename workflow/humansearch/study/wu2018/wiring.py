"""The checks of chapter 5's settings, and the tables that a variant may share with the rest."""

from collections.abc import Iterator

from humansearch.settings.clusters import Clusters
from humansearch.study.config import Config
from humansearch.study.config_names import general_models, unknown
from humansearch.study.scope import Scope

# The models whose fits, and whose held-out rounds, the locality measures read.
LOCALITY_FITS = ["gp_ucb", "gp_ucb_local"]
LOCALITY_FOLDS = ["gp_ucb_local", "gp_mean_local"]


def faults(config: Config) -> Iterator[str]:
    # Clusters are named by these two components.
    yield from unknown(
        "clusters.model", config.clusters.model, general_models(config, "reward", "local")
    )
    if config.what_if:
        yield from unknown("what_if", config.what_if, config.variants)


def clusters_of(scope: Scope) -> Clusters:
    """Only the main analysis tries other covariance ridges."""
    return scope.config.clusters.changed({"other_floors": []} if scope.variant else {})


def cluster_tables(scope: Scope) -> dict[str, str]:
    model = scope.config.clusters.model
    names = ("ranks", "members") if model in scope.entry.fit else ()
    return {name: scope.table("clusters", model, name) for name in names}


def folds_by_reading(scope: Scope, models: list[str]) -> dict[str, str]:
    return {
        f"folds.{reading.name} {model}": reading.table("crossval", model)
        for reading in scope.with_variants(scope.readings())
        for model in models
    }


def refits(scope: Scope, variants: list[str]) -> dict[str, str]:
    return {
        f"refits.{each.name}": each.table("fits", "general")
        for each in scope.with_variants(variants)
    }
