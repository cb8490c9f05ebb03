"""How one dataset's people are pooled."""

from dataclasses import dataclass

from humansearch.settings.pooling import Nuts
from humansearch.settings.setups import PoolSetup, Sampling, Setup
from humansearch.study.config import Config
from humansearch.study.pooling.settings import PoolingPlan
from humansearch.study.scope import Scope

# See PoolSetup. Each suits its task's default priors.
GRID_STRETCH, BANDIT_STRETCH = 12.0, 5.0


def pool_setup(config: Config, bandit: bool) -> PoolSetup:
    own = config.hierarchical
    return PoolSetup(
        seed=config.seed,
        priors=own.priors.changed(config.bandits.pooling.priors if bandit else {}),
        stretch=BANDIT_STRETCH if bandit else GRID_STRETCH,
        scale_nodes=own.scale_nodes,
        most_gibibytes=own.most_gibibytes,
        starts=own.starts,
    )


def usual_sampling(config: Config, nuts: Nuts | None = None) -> Sampling:
    own = config.hierarchical
    return Sampling(
        approximate_draws=own.approximate_draws,
        nuts=(nuts or own.nuts) if own.nuts_for_all else None,
    )


@dataclass(frozen=True)
class Pooling:
    """Its methods take the names under hierarchical.models."""

    scope: Scope

    @property
    def plan(self) -> PoolingPlan:
        own = self.scope.config.hierarchical
        return own.plan.changed(own.plans.get(self.scope.dataset, {}))

    def files(self, group: str, pattern: str, names: list[str]) -> dict[str, str]:
        return {
            f"{group}.{name}": self.scope.path(f"hierarchical/{pattern.format(name)}")
            for name in names
        }

    def setup(self, name: str, **general: object) -> Setup:
        entry = self.scope.config.hierarchical.models[name]
        own = {"signed_weights": entry.signed, "probability_floor": 0, "optimiser": "newton"}
        return self.scope.setup(entry.model, **own | general)

    def setups(self, names: list[str]) -> dict[str, Setup]:
        return {name: self.setup(name) for name in names}

    def labels(self, names: list[str]) -> dict[str, str]:
        return {name: self.scope.config.hierarchical.models[name].label for name in names}

    def pooling(self, name: str) -> PoolSetup:
        types = self.scope.config.hierarchical.models[name].types
        # A mixture stands in for chapter 4's, which knows nothing of conditions.
        regressors = self.plan.regressors if types == 1 else []
        own = {"types": types, "regressors": regressors, "references": self.plan.references}
        return pool_setup(self.scope.config, bandit=False).changed(own)

    def nuts(self, name: str) -> Nuts:
        own = self.scope.config.hierarchical
        return own.nuts.changed(own.models[name].nuts)

    def sampling(self, name: str) -> Sampling:
        own, nuts = self.scope.config.hierarchical, self.nuts(name)
        if own.nuts_for_all or name in self.plan.nuts:
            return Sampling(approximate_draws=own.approximate_draws, nuts=nuts)
        short = nuts.changed(own.check)
        check = short.changed({"most_draws": short.draws}) if name in self.plan.check else None
        return Sampling(approximate_draws=own.approximate_draws, check=check)
