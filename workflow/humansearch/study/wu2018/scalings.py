"""The same fits in other units. A normalised weight depends on each component's scale."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from humansearch.analysis.measure import Measure, under
from humansearch.analysis.parameters import components_of, weight_measures
from humansearch.analysis.statistics import Bootstrap
from humansearch.models.general.weights import with_weights

Scaling = Mapping[str, Any]
# No scaling changes whether a weight is zero, or its sign.
UNIT_FREE = {"uses", "avoids", "random"}


def rescaled(fits: pd.DataFrame, scaling: Scaling, points: Mapping[str, float]) -> pd.DataFrame:
    """`scaling` is an entry of resources/chapter5_details.yaml. `points` says how many points of
    reward make one unit of each of the GP's scores."""
    pools = {"person": fits["participant"], "condition": fits["condition"]}
    pool = pools.get(scaling.get("over", "person"), pd.Series(0, fits.index))
    theta = {}
    for name in components_of(fits):
        unit = points.get(name, 1) if scaling.get("in_points") else 1
        ranges = fits[f"range_{name}"] * unit
        # Only the ranges are stored, so the widest stands for the range over a pool.
        widest = ranges.groupby(pool).transform("max")
        theta[f"theta_{name}"] = fits[f"theta_{name}"] / ranges * widest ** scaling["power"]
    return with_weights(fits.assign(**theta))


def measures(
    model: str,
    fits: pd.DataFrame,
    scalings: Sequence[Scaling],
    points: Mapping[str, float],
    bootstrap: Bootstrap,
) -> dict[str, Measure]:
    found: dict[str, Measure] = {}
    for scaling in scalings:
        in_units = weight_measures(model, rescaled(fits, scaling, points), bootstrap)
        moved = {
            name: each for name, each in in_units.items() if not UNIT_FREE & set(name.split("."))
        }
        found |= under(scaling["label"], moved)
    return found
