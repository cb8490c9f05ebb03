"""The tables of a lab's run that only a bandit has, as paths without `.csv`."""

from collections.abc import Mapping

from humansearch.settings.models import BanditEntry

FITTED_ALONE = None  # all of them
DRAWN = ("bandits/rates", "bandits/by_belief")


def tables(models: Mapping[str, object]) -> list[str]:
    """Acuña & Schrater's analyses come with their models."""
    if any(isinstance(entry, BanditEntry) for entry in models.values()):
        return ["bandits/selection", "bandits/measures", *DRAWN]
    return ["bandits/selection"]
