"""How large a user's study may be. Within these limits, no job needs 2 GB."""

import numpy as np
import pandas as pd

from humansearch.errors import StudyError
from humansearch.io.trials import KEY, LONGEST_TASK, padded_length
from humansearch.settings.data import Sample

MOST_PEOPLE, MOST_ROUNDS, LONGEST_ROUND = 100_000, 1000, 1000
# One person's choices, with their padding, times the options. A fit holds about 200 bytes for each.
MOST_SCORES = 4_000_000
# What agents are dealt in everybody's rounds: a value for each tile, or each trial's each arm.
MOST_PAYOFFS = 20_000_000
# The values in a table of true grids or of features, which has every tile of everybody's rounds.
MOST_TILES = 3_000_000
# One job fits so many people, or holds out so many rounds, whose masks take so many bytes.
PEOPLE_A_CHUNK, ROUNDS_A_CHUNK, MASKS_A_CHUNK = 500, 20_000, 200_000_000


def check_sizes(trials: pd.DataFrame, dataset: Sample, origin: str) -> None:
    lengths = trials.groupby(KEY[:2]).size()
    rounds, entries = _shapes(lengths)
    if dataset.is_bandit:
        longest, scores = LONGEST_TASK, rounds * entries * dataset.bandit.arms
        payoffs = scores.sum()
    else:
        # A GP also sets each trial of a round against each other.
        sides = np.maximum(dataset.grid.width * dataset.grid.height, entries)
        longest, scores, payoffs = LONGEST_ROUND, rounds * entries * sides, (rounds * sides).sum()
    if len(rounds) > MOST_PEOPLE:
        problem = f"it has {len(rounds):,} people, and the limit is {MOST_PEOPLE:,}. Split the file"
    elif lengths.max() > longest:
        problem = "participant {}, round {} ".format(*lengths.idxmax()) + (
            f"has {lengths.max():,} trials, and the limit is {longest:,}. Check the column round"
        )
    elif rounds.max() > MOST_ROUNDS:
        problem = (
            f"participant {rounds.idxmax()} has {rounds.max():,} rounds, and the limit is "
            f"{MOST_ROUNDS:,}. Check the column round"
        )
    elif scores.max() > MOST_SCORES:
        problem = (
            f"for participant {scores.idxmax()}, rounds × the longest round (with its padding) × "
            f"options is {scores.max():,}, and the limit is {MOST_SCORES:,}. Fit fewer rounds, "
            "with --where"
        )
    elif payoffs > MOST_PAYOFFS:
        what = "trials × arms" if dataset.is_bandit else "rounds × tiles"
        problem = (
            f"everybody's {what} come to {payoffs:,}, and the limit is {MOST_PAYOFFS:,}. Fit fewer "
            "people at a time"
        )
    else:
        return
    raise StudyError(f"{origin}: {problem}.")


def check_tiles(rounds: int, columns: int, dataset: Sample) -> None:
    if (values := rounds * columns * dataset.grid.width * dataset.grid.height) > MOST_TILES:
        raise StudyError(
            f"The tiles of everybody's rounds hold {values:,} values, and the limit for --grids or "
            f"--tiles is {MOST_TILES:,}. Fit fewer people at a time."
        )


def check_scores(people: int, scores_each: int, most_gibibytes: float) -> None:
    """Of a pooled fit, which keeps each in four bytes."""
    if (gibibytes := 4 * people * scores_each / 2**30) > most_gibibytes:
        raise StudyError(
            f"Pooling {people} people needs {gibibytes:.2g} GiB of scores, and the limit is "
            f"{most_gibibytes:g}. Raise hierarchical.most_gibibytes if the machine has three times "
            "that, or pool fewer people."
        )


def chunks_for(units: pd.DataFrame) -> int:
    """The jobs among which these people's fits are shared."""
    rounds, entries = _shapes(units.groupby(KEY[:2]).size())
    masks = 2 * (rounds**2 * entries).sum()
    return int(
        np.ceil(
            max(len(rounds) / PEOPLE_A_CHUNK, rounds.sum() / ROUNDS_A_CHUNK, masks / MASKS_A_CHUNK)
        )
    )


def _shapes(lengths: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Each person's rounds, and the entries that each of them is padded to."""
    people = lengths.groupby("participant").agg(["size", "max"])
    return people["size"], pd.Series(padded_length(people["max"]), people.index)
