"""The task of thesis chapter 6: blocks of grids whose rewards follow location or brightness."""

from collections.abc import Mapping, Sequence

import numpy as np
from jaxtyping import Float

from humansearch.tasks.grid.landscapes import peak_grids
from humansearch.tasks.grid.task import GridTask

# Location with uniform brightness; location with brightness that means nothing; brightness.
UNIFORM, LOCATION, BRIGHTNESS = "LU", "L", "B"
BRIGHTNESS_FIRST, LOCATION_FIRST, CONTROL = "Brightness First", "Location First", "Control"
# Not in the thesis. It shows what the B block costs an agent with no past.
BRIGHTNESS_ONLY = "Brightness Only"
CONDITIONS = {
    BRIGHTNESS_FIRST: (UNIFORM, BRIGHTNESS, LOCATION),
    LOCATION_FIRST: (UNIFORM, LOCATION, BRIGHTNESS),
    CONTROL: (LOCATION,),
    BRIGHTNESS_ONLY: (BRIGHTNESS,),
}
GREY = 0.5


def blocks_of(condition: str, grids_per_block: int) -> list[str]:
    """The kind of each grid in turn."""
    return [block for block in CONDITIONS[condition] for _ in range(grids_per_block)]


def brightness_levels(task: GridTask) -> int:
    """The most that a grid can have: one for each distance from its peak."""
    return len(np.unique((task.coordinates() ** 2).sum(axis=1)))


def draw_grids(
    task: GridTask, kinds: Sequence[str], peak: Mapping[str, float], rng: np.random.Generator
) -> tuple[Float[np.ndarray, "grids tiles"], Float[np.ndarray, "grids tiles"]]:
    """The rewards and the brightness. A B grid is a location grid with its tiles shuffled, so the
    two rules share one distribution of rewards, and B and L grids one of brightness."""
    peaks = peak_grids(task, 2 * len(kinds), rng, **peak).reshape(2, len(kinds), -1)
    located, shuffled = peaks[0], rng.permuted(peaks[1], axis=1)
    kind = np.array(kinds)[:, None]
    brightness = np.where(kind == UNIFORM, GREY, shuffled / shuffled.max(axis=1, keepdims=True))
    return np.where(kind == BRIGHTNESS, shuffled, located), brightness
