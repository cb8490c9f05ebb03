"""How our tables spell a heading, and the names that stand for no one condition."""

import re
from functools import lru_cache

# The key of a length-scale that holds in every condition.
ANY_CONDITION = "*"
# The condition of someone for whom it is coded as missing.
NO_LEVEL = "(missing)"


@lru_cache(maxsize=4096)
def plain_name(heading: str) -> str:
    """As our tables spell a heading: `Trial Type` is `trial_type`."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")
