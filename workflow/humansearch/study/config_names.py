"""Whether each name in a config refers to something that can serve there."""

from collections.abc import Collection, Iterable, Iterator

from humansearch.io import SIMULATED, USER_FILE
from humansearch.settings.models import COMPONENT_NAMES, GeneralEntry
from humansearch.settings.section import suggestion
from humansearch.study.config import Config
from humansearch.study.extended.settings import EXTENDED

# A key, the names that it holds, and the names that it may hold.
Uses = Iterator[tuple[str, Iterable[str], Collection[str]]]


def broken_names(config: Config) -> Iterator[str]:
    for part in (_datasets, _models, _pooling, _filters, _bandits, _leaderboard):
        for key, names, known in part(config):
            for name in names:
                if name not in known:
                    yield f"{key}: '{name}' is not available. {suggestion(name, known)}"


def _grids(config: Config) -> list[str]:
    return [name for name, dataset in config.datasets.items() if not dataset.is_bandit]


def _general(config: Config, *needed: str) -> dict[str, GeneralEntry]:
    """The models of the general family that have these components."""
    general = {n: m for n, m in config.models.items() if isinstance(m, GeneralEntry)}
    return {name: model for name, model in general.items() if {*needed} <= {*model.components}}


def _datasets(config: Config) -> Uses:
    def read_by(*readers: str) -> list[str]:
        return [name for name, source in config.sources.items() if source.reader in readers]

    grids, cohorts = _grids(config), []
    for name, dataset in config.datasets.items():
        key, scales = f"datasets.{name}", dataset.true_length_scales
        files = read_by("gershman2016") if dataset.is_bandit else read_by("wu2018", "schulz2019")
        yield f"{key}.source", [dataset.source], [*files, SIMULATED, USER_FILE]
        yield (
            f"{key}.models (--models)",
            dataset.models,
            config.bandits.models if dataset.is_bandit else config.models,
        )
        yield (
            f"{key}.published_grids",
            dataset.published_grids.values(),
            read_by("schulz2019_grids"),
        )
        yield f"{key}.fit", dataset.fit, config.models
        yield f"{key}.cross_validate", dataset.cross_validate, config.models
        yield f"{key}.compare_by_aic", dataset.compare_by_aic, dataset.fit
        if dataset.agents == "particle_filter":
            yield "particle_filter.cohort.people", config.particle_filter.cohort.people, scales
        elif dataset.source == SIMULATED and name in grids:
            cohorts.append(name)
            yield "cohort.experiments", config.cohort.experiments, scales
    for name, counts in config.cohort.experiments.items():
        yield f"cohort.experiments.{name}", counts, config.cohort.types
    conditions = sorted(
        {each for name in grids for each in config.datasets[name].true_length_scales}
    )
    for name, variant in config.variants.items():
        yield f"variants.{name}.true_length_scales", variant.true_length_scales, conditions
    for name, design in config.replications.items():
        own = [
            n for n, d in config.datasets.items() if d.file and d.is_bandit == (design == "bandits")
        ]
        yield "replications", [name], own
    yield "strategies.datasets", config.strategies.datasets, grids
    yield "adaptation.datasets", config.adaptation.datasets, grids
    yield "benchmarks.dataset", [config.benchmarks.dataset], grids
    yield "benchmarks.crossval_dataset", [config.benchmarks.crossval_dataset], grids
    yield "benchmarks.cohort", [config.benchmarks.cohort], cohorts


def _models(config: Config) -> Uses:
    general, own = _general(config), config.strategies
    rivals, known = (
        [n for n in config.models if n != "general"],
        [*COMPONENT_NAMES, *config.components],
    )
    whole = general["general"].components if "general" in general else []
    yield "models (of the family general)", ["general"], general
    for name, model in general.items():
        yield f"models.{name}.components", model.components, known
    # Clusters are named by these two components.
    yield "clusters.model", [config.clusters.model], _general(config, "reward", "local")
    yield "sensitivity.variants", config.sensitivity.variants, config.variants
    yield "sensitivity.probes", config.sensitivity.probes, config.variants
    yield "strategies.ablations", own.ablations, rivals
    yield "strategies.rivals", own.rivals, [n for n in rivals if n not in own.ablations]
    yield "development.models", config.development.models, _general(config, "reward", "uncertainty")
    yield "development.variants", config.development.variants, config.variants
    yield "lab.rivals", config.lab.rivals, rivals
    yield (
        "plan.rivals",
        config.plan.rivals,
        [n for n in rivals if n in general and {*general[n].components} <= {*whole}],
    )
    yield "plan.parameter", [config.plan.parameter] * (not config.plan.pilot), whole
    yield "plan.dataset", [config.plan.dataset] * bool(config.plan.pilot), config.datasets
    yield "plan.theta", config.plan.theta, known


def _pooling(config: Config) -> Uses:
    own, general = config.hierarchical, _general(config)
    fixed = [name for name, model in general.items() if not model.free_length_scale]
    with_textbook = [n for n, m in own.models.items() if m.types == 1 and m.model in fixed]
    yield "hierarchical.datasets", own.datasets, _grids(config)
    yield "hierarchical.plans", own.plans, config.datasets
    yield "hierarchical.recovery.model", [own.recovery.model], own.models
    yield "benchmarks.pooled_model", [config.benchmarks.pooled_model], with_textbook
    for name, entry in own.models.items():
        allowed = (
            _general(config, "reward", "local")
            if entry.types > 1
            else general
            if entry.signed
            else config.models
        )
        yield f"hierarchical.models.{name}.model", [entry.model], allowed
    plans = {"plan": own.plan} | {
        f"plans.{n}": own.plan.changed(each) for n, each in own.plans.items()
    }
    for name, plan in plans.items():
        for key in ("fit", "nuts", "check", "cross_validate", "predict"):
            yield f"hierarchical.{name}.{key}", getattr(plan, key), own.models


def _filters(config: Config) -> Uses:
    own = config.particle_filter
    played = [name for name, each in config.datasets.items() if each.agents == "particle_filter"]
    yield "particle_filter.task_of", [own.task_of], played
    yield "particle_filter.run", own.run, own.models
    yield "particle_filter.cohort.models", own.cohort.models, own.models
    yield "particle_filter.map.priors", own.map.priors, own.priors
    yield "particle_filter.settings.prior", [own.settings.prior], own.priors
    yield "benchmarks.filter.prior", [own.filter(config.benchmarks.filter).prior], own.priors
    for name, changes in own.models.items():
        yield f"particle_filter.models.{name}.prior", [own.filter(changes).prior], own.priors


def _bandits(config: Config) -> Uses:
    own, datasets = config.bandits, [n for n, d in config.datasets.items() if d.is_bandit]
    yield "bandits.datasets", own.datasets, datasets
    yield "lab.bandit_models", config.lab.bandit_models, own.models
    yield "bandits.fit", own.fit, own.models
    yield "bandits.pooling.models", own.pooling.models, own.models
    yield "bandits.pooling.left_out", list(own.pooling.left_out), datasets
    for dataset, models in own.pooling.left_out.items():
        yield f"bandits.pooling.left_out.{dataset}", models, own.models
    yield "bandits.cohort.agent", [own.cohort.agent], own.agents
    yield "bandits.recovery.kinds", own.recovery.kinds, own.agents
    yield "lab.pooled_bandits", config.lab.pooled_bandits, datasets
    yield "benchmarks.bandit_dataset", [config.benchmarks.bandit_dataset], datasets


def _leaderboard(config: Config) -> Uses:
    own = config.leaderboard
    for key in ("datasets", "development"):
        yield f"leaderboard.{key}", getattr(own, key), config.datasets
    yield "leaderboard.folds", own.folds, _grids(config)
    yield "leaderboard.variant", [own.variant], config.variants
    yield (
        "leaderboard.leave_out",
        own.leave_out,
        [n for n in config.labels() if n not in ("general", EXTENDED)],
    )
    yield "leaderboard.published", own.published, config.models
    yield "leaderboard.thesis", own.thesis, config.models
