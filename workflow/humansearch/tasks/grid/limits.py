"""What a grid's rounds cost, for io/user_limits.py."""

import pandas as pd

from humansearch.tasks.grid.settings import Grid

LONGEST_ROUND = 1000
PAYOFFS = "rounds × tiles"


def round_sizes(task: Grid, entries: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The scores that a fit keeps for a round of so many entries, and the payoffs that an agent is
    dealt in it. A GP also sets each trial of a round against each other."""
    sides = entries.clip(lower=task.n_options)
    return entries * sides, sides
