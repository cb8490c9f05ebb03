"""Which models are ranked on a dataset, and by which folds."""

from dataclasses import dataclass, replace

from humansearch.lab.report.wiring import Lab
from humansearch.study.scope import Scope


@dataclass(frozen=True)
class Ranking:
    scope: Scope

    @property
    def models(self) -> list[str]:
        config, lab = self.scope.config, Lab(self.scope)
        every = list(config.bandits.models if self.scope.entry.is_bandit else config.models)
        return [
            name for name in every if name not in [*config.leaderboard.leave_out, *lab.unfit(every)]
        ]

    @property
    def scheme(self) -> int | str:
        return self.scope.config.leaderboard.folds.get(self.scope.dataset) or Lab(self.scope).folds

    @property
    def levelled(self) -> Scope:
        """With one probability floor for all. No bandit model has any."""
        variant = self.scope.config.leaderboard.variant
        return self.scope if self.scope.entry.is_bandit else replace(self.scope, variant=variant)

    def folds(self, model: str) -> str:
        """The study's own folds serve where they are the same."""
        return self.levelled.table(
            "crossval" if self.scheme == Lab(self.scope).folds else "folds", model
        )

    @property
    def role(self) -> str:
        """For the extended model."""
        developed = self.scope.dataset in self.scope.config.leaderboard.development
        return "" if self.scope.entry.is_bandit else "development" if developed else "confirmation"
