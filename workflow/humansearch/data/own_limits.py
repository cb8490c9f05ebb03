"""How large a user's study may be."""

import pandas as pd

from humansearch.data.trials import KEY, LONGEST_TASK, padded_length
from humansearch.errors import StudyError
from humansearch.settings.data import Sample

MOST_PEOPLE, LONGEST_ROUND = 100_000, 1000
# One person's choices, with their padding, times the options. A fit holds about 200 bytes for each.
MOST_SCORES = 10_000_000
# The rows of a table of true grids or of features, which has every tile of everybody's rounds.
MOST_TILES = 3_000_000


def check_tiles(rounds: int, dataset: Sample) -> None:
    if (tiles := rounds * dataset.grid.width * dataset.grid.height) > MOST_TILES:
        raise StudyError(
            f"All people's rounds hold {tiles:,} tiles, and the limit with --grids or --tiles is "
            f"{MOST_TILES:,}. Fit fewer people at a time."
        )


def check_sizes(trials: pd.DataFrame, dataset: Sample, origin: str) -> None:
    lengths = trials.groupby(KEY[:2]).size()
    people = lengths.groupby("participant").agg(["size", "max"])
    longest = LONGEST_TASK if dataset.is_bandit else LONGEST_ROUND
    options = dataset.bandit.arms if dataset.is_bandit else dataset.grid.width * dataset.grid.height
    scores = people["size"] * padded_length(people["max"]) * options
    if len(people) > MOST_PEOPLE:
        problem = f"it has {len(people):,} people, and the limit is {MOST_PEOPLE:,}. Split the file"
    elif lengths.max() > longest:
        problem = "participant {}, round {} ".format(*lengths.idxmax()) + (
            f"has {lengths.max():,} trials, and the limit is {longest:,}. Check the column round"
        )
    elif scores.max() > MOST_SCORES:
        problem = (
            f"for participant {scores.idxmax()}, rounds × the longest round (with its padding) × "
            f"options is {scores.max():,}, and the limit is {MOST_SCORES:,}. Fit fewer rounds, "
            "with --where"
        )
    else:
        return
    raise StudyError(f"{origin}: {problem}.")
