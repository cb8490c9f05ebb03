"""Progress, adaptation, a garden path and transfer, as measured quantities.

Every threshold comes from what the thesis reports of its people, and none from our agents.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from humansearch.analysis import statistics
from humansearch.analysis.statistics import t_margin
from humansearch.tasks.grid.sequences import (
    BRIGHTNESS,
    BRIGHTNESS_FIRST,
    BRIGHTNESS_ONLY,
    CONTROL,
    LOCATION,
    LOCATION_FIRST,
    UNIFORM,
)

PRESENT, ABSENT, UNDECIDED = "present", "absent", "undecided"


class Threshold(NamedTuple):
    """An estimate within `band` of `value` is too near to call."""

    value: float
    band: float

    @classmethod
    def between(cls, without: float, with_effect: float) -> "Threshold":
        """Halfway, with the middle third of the gap as its band."""
        return cls(round((without + with_effect) / 2, 4), round((with_effect - without) / 6, 4))


# People's mean score on LU grids (2.2.2), give or take a unit of its last printed digit.
GOOD = Threshold(0.49, 0.01)
PROGRESS = Threshold.between(0.01, 0.02)  # slopes that the thesis calls none, and progress (6.2.2)
ADAPTED = Threshold.between(0.47, 0.79)  # medians of the people who did not adapt, and who did
ORDER = Threshold.between(0, 0.32)  # the gap between those two medians
CARRIED_OVER = Threshold.between(0, 0.08)  # the smaller of people's two transfers, in means

THRESHOLDS = {
    "good_start": GOOD,
    "progress": PROGRESS,
    "adaptation": ADAPTED,
    "good_on_location": GOOD,
    "late_adaptation": ADAPTED,
    "history_cost": CARRIED_OVER,
    "order_effect": ORDER,
    "direct_transfer": CARRIED_OVER,
    "long_transfer": CARRIED_OVER,
}
# Each needs all of its parts to be as given.
COMPOSITES = {
    "progress_and_adaptation": {"progress": PRESENT, "adaptation": PRESENT},
    "garden_path": {
        "good_on_location": PRESENT,
        "late_adaptation": ABSENT,
        "history_cost": PRESENT,
    },
}


class Estimate(NamedTuple):
    value: float
    error: float  # the Monte Carlo standard error
    agents: int

    @classmethod
    def of(cls, values: pd.Series) -> "Estimate":
        return cls(values.mean(), values.sem(), len(values))

    @classmethod
    def median_of(cls, values: pd.Series) -> "Estimate":
        return cls(values.median(), statistics.median_error(values), len(values))

    def less(self, other: "Estimate") -> "Estimate":
        """For two independent groups of agents."""
        error = float(np.hypot(self.error, other.error))
        return Estimate(self.value - other.value, error, min(self.agents, other.agents))

    @property
    def margin(self) -> float:
        """Half of the 95% interval."""
        return t_margin(self.error, self.agents)

    def state(self, threshold: Threshold) -> str:
        """Undecided if the 95% interval reaches into the threshold's band."""
        if not abs(self.value - threshold.value) > self.margin + threshold.band:
            return UNDECIDED
        return PRESENT if self.value > threshold.value else ABSENT


def block_scores(rounds: pd.DataFrame, condition: str, block: str) -> pd.Series:
    """Each agent's mean score."""
    in_block = rounds[(rounds["condition"] == condition) & (rounds["block"] == block)]
    return in_block.groupby("participant")["score"].mean()


def quantities(rounds: pd.DataFrame) -> dict[str, Estimate]:
    """Of one model. Each is a mean or a median, as is the people's value behind its threshold."""

    def score(condition: str, block: str) -> Estimate:
        return Estimate.of(block_scores(rounds, condition, block))

    def median(condition: str, block: str) -> Estimate:
        return Estimate.median_of(block_scores(rounds, condition, block))

    opening = rounds[rounds["block"] == UNIFORM]
    by_round = opening.pivot(index="round", columns="participant", values="score")
    early, late = median(BRIGHTNESS_FIRST, BRIGHTNESS), median(LOCATION_FIRST, BRIGHTNESS)
    control = score(CONTROL, LOCATION)
    return {
        "good_start": Estimate.of(by_round.iloc[0]),
        "progress": Estimate.of(pd.Series(np.polyfit(by_round.index, by_round, 1)[0])),
        "adaptation": early,
        "good_on_location": score(LOCATION_FIRST, LOCATION),
        "late_adaptation": late,
        "history_cost": score(BRIGHTNESS_ONLY, BRIGHTNESS).less(score(LOCATION_FIRST, BRIGHTNESS)),
        "order_effect": early.less(late),
        "direct_transfer": score(LOCATION_FIRST, LOCATION).less(control),
        "long_transfer": score(BRIGHTNESS_FIRST, LOCATION).less(control),
    }


def all_as_wanted(states: Mapping[str, str], wanted: Mapping[str, str]) -> str:
    """One part that fails settles it, whatever else is undecided."""
    if any(states[name] not in (state, UNDECIDED) for name, state in wanted.items()):
        return ABSENT
    return UNDECIDED if any(states[name] == UNDECIDED for name in wanted) else PRESENT


def effects(rounds: pd.DataFrame) -> pd.DataFrame:
    """One row for each model and effect."""
    rows = []
    for model, played in rounds.groupby("model", sort=False):
        found = quantities(played)
        states = {name: found[name].state(threshold) for name, threshold in THRESHOLDS.items()}
        for name, threshold in THRESHOLDS.items():
            row = {"model": model, "effect": name, "state": states[name]}
            value, margin = found[name].value, found[name].margin
            interval = {"low": value - margin, "high": value + margin}
            limits = {"threshold": threshold.value, "band": threshold.band}
            rows.append(row | limits | found[name]._asdict() | interval)
        for name, wanted in COMPOSITES.items():
            row = {"model": model, "effect": name, "state": all_as_wanted(states, wanted)}
            rows.append(row | {"agents": min(found[part].agents for part in wanted)})
    return pd.DataFrame(rows)


def collapses(rounds: pd.DataFrame) -> pd.DataFrame:
    """For each model: how often it resampled, and how many sets were down to one hypothesis."""
    last = rounds[rounds["round"] == rounds["round"].max()].groupby("model", sort=False)
    columns = {
        "resamplings_a_grid": rounds.groupby("model", sort=False)["resamplings"].mean(),
        "median_distinct_at_end": last["distinct_particles"].median(),
        "collapsed_at_end": last["collapsed"].sum(),
        "of_agents": last.size(),
    }
    return pd.DataFrame(columns).reset_index()
