"""The particle filters that the rules of chapter 6 run."""

from itertools import product

from humansearch.settings.search import RoundDesign
from humansearch.settings.section import Changes
from humansearch.study.adaptation.settings import Filter, FilterMap, FilterWorld, ParticleFilter
from humansearch.study.config import Config
from humansearch.study.scope import Scope


def filter_world(config: Config, dataset: str | None = None) -> FilterWorld:
    design = RoundDesign(
        rounds=config.cohort.rounds, choices=config.cohort.choices, peak=config.cohort.peak
    )
    world = Scope(config, dataset or config.particle_filter.task_of).world()
    return FilterWorld(**dict(world), design=design, priors=config.particle_filter.priors)


def filters(section: ParticleFilter, names: list[str], **changes: int) -> dict[str, Filter]:
    return {name: section.filter(section.models[name], changes) for name in names}


def cells(axes: FilterMap, particles: int) -> dict[str, Changes]:
    """The map's settings at one particle count. With no resampling there is no jitter."""
    schemes = dict.fromkeys(
        (threshold, jitter if threshold else 0)
        for threshold, jitter in product(axes.thresholds, axes.jitters)
    )
    return {
        f"{prior} {particles} {threshold:g} {jitter:g}": {
            "prior": prior,
            "particles": particles,
            "threshold": threshold,
            "jitter": jitter,
        }
        for prior, (threshold, jitter) in product(axes.priors, schemes)
    }


def mapped(section: ParticleFilter, particles: str) -> dict[str, Filter]:
    """The filters of those cells."""
    changes = cells(section.map, int(particles))
    return {name: section.filter(changes[name], {"agents": section.map.agents}) for name in changes}


def pairs(section: ParticleFilter, **undone: float) -> list[tuple[str, str]]:
    """Each model that is run, with any other that it would be if these settings were `undone`."""
    models = filters(section, section.run, agents=2)
    return [
        (name, other)
        for (name, model), (other, plain) in product(models.items(), repeat=2)
        if model != plain and model.changed(undone) == plain
    ]
