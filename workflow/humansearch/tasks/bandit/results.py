"""The tables of a lab's run that only a bandit has, as paths without `.csv`."""

from collections.abc import Sequence

from humansearch.settings.models import BanditEntry

HELD_OUT = {"held_out": "crossval"}
FITTED_ALONE = None  # all of them


def drawn(entries: Sequence[object]) -> dict[str, str]:
    """Acuña & Schrater's analyses come with their models."""
    if any(isinstance(entry, BanditEntry) for entry in entries):
        return {"rates": "bandits/rates", "by_belief": "bandits/by_belief"}
    return {}


def undrawn(entries: Sequence[object]) -> list[str]:
    return ["bandits/selection", "bandits/measures"] if drawn(entries) else ["bandits/selection"]
