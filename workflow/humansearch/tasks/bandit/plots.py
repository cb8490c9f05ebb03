"""What a report draws of choices among arms, beyond what it does for every task."""

from collections.abc import Callable
from functools import partial

from humansearch.figures.bandits import by_belief, by_kind

CURVES: dict[str, str] = {}
PANELS: list[Callable] = []
FIGURES = {
    "rates": partial(by_kind, kinds=["all", "diagnostic", "task_learning"]),
    "by_belief": by_belief,
}
