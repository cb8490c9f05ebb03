"""What a bandit's rounds cost, for io/user_limits.py."""

import pandas as pd

from humansearch.tasks.bandit.settings import Bandit

# The table of Gittins indices grows with the square of this.
LONGEST_ROUND = 2000
PAYOFFS = "trials × arms"


def round_sizes(task: Bandit, entries: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The scores that a fit keeps for a round of so many entries, and the payoffs that an agent is
    dealt in it."""
    return entries * task.arms, entries * task.arms
