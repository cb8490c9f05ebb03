"""Whether each fit can be trusted, and how far the approximation is from NUTS."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from humansearch.analysis.estimates import Estimates, LevelEstimates
from humansearch.inference.hierarchical import NUTS

QUANTITIES = {
    "mean": "group means",
    "effect": "effects",
    "type": "types",
    "spread": "spreads",
    "correlation": "correlations",
    "person": "people",
}
# A posterior narrower than this sits on the floor, where a distance in SDs means nothing.
LEAST_SD = 0.05
DISTANCE_COLUMNS = ["quantities", "compared", "median_distance", "largest_distance", "sd_ratio"]


def diagnostics(estimates: Estimates | LevelEstimates) -> dict[str, object]:
    """For an approximation, the sampler's columns are those of its NUTS check."""
    notes, draws = estimates.fit.attrs, estimates.fit["posterior"].sizes
    return {
        "people": draws["participant"],
        "draws": draws["chain"] * draws["draw"],
        **{name: notes.get(name, np.nan) for name in ("r_hat", "bulk_ess", "divergences")},
        "converged": bool(notes["converged"]),
        "likelihood_error": notes["likelihood_error"],
        "left_out": notes.get("left_out", ""),
        **{
            name: notes.get(name, np.nan)
            for name in ("restarts", "capped", "pareto_k", "misfitted")
        },
    }


def distance(
    estimates: Estimates | LevelEstimates, tables: Mapping[str, pd.DataFrame]
) -> pd.DataFrame:
    """Means apart in NUTS's posterior SDs, and the median of the approximation's SD over NUTS's.

    `tables` holds the posterior's own `population` and `people`.
    """
    if "comparison" not in estimates.fit:
        return pd.DataFrame(columns=DISTANCE_COLUMNS)
    sides = [
        pd.concat([population, people.assign(kind="person")], ignore_index=True)
        for population, people in (
            (tables["population"], tables["people"]),
            (estimates.population("comparison"), estimates.people("comparison")),
        )
    ]
    exact, approximate = sides if estimates.fit.attrs["method"] == NUTS else sides[::-1]
    kept = ~exact["parameter"].str.startswith("weight_") & (exact["sd"] >= LEAST_SD)
    apart = pd.DataFrame(
        {
            "quantities": exact["kind"].map(QUANTITIES),
            "distance": (approximate["mean"] - exact["mean"]).abs() / exact["sd"],
            "ratio": approximate["sd"] / exact["sd"],
        }
    )[kept]
    return apart.groupby("quantities", sort=False, as_index=False).agg(
        compared=("distance", "size"),
        median_distance=("distance", "median"),
        largest_distance=("distance", "max"),
        sd_ratio=("ratio", "median"),
    )
