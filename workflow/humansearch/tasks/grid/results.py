"""The tables of a lab's run that only a grid has, as paths without `.csv`."""

from collections.abc import Sequence

# The folder of losses behind each held-out criterion of selection.csv.
HELD_OUT = {"held_out": "last_round", "each_round": "crossval"}
# How many of the default models `--only fits` fits. The rivals are only parts of the first.
FITTED_ALONE = 1


def drawn(entries: Sequence[object]) -> dict[str, str]:
    """Those that plots.py draws, by name, when the models of these entries are compared."""
    return {}


def undrawn(entries: Sequence[object]) -> list[str]:
    return ["people"]
