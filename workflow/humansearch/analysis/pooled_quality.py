"""Whether a pooled fit can be trusted, and how far the approximation is from NUTS."""

import numpy as np
import pandas as pd
import xarray as xr

QUANTITIES = {
    "mean": "group means",
    "effect": "effects",
    "type": "types",
    "spread": "spreads",
    "correlation": "correlations",
    "person": "people",
}
# A posterior narrower than this sits on the bound at zero, where a distance in SDs means nothing.
LEAST_SD = 0.05
DISTANCE_COLUMNS = ["quantities", "compared", "median_distance", "largest_distance", "sd_ratio"]


def diagnostics(fit: xr.DataTree) -> pd.DataFrame:
    """One row. For an approximation, the sampler's columns are those of its NUTS check."""
    notes, sizes = fit.attrs, fit["posterior"].sizes
    row = {
        "people": sizes["participant"],
        "draws": sizes["chain"] * sizes["draw"],
        **{name: notes.get(name, np.nan) for name in ("r_hat", "bulk_ess", "divergences")},
        "converged": bool(notes["converged"]),
        "likelihood_error": notes["likelihood_error"],
        "left_out": notes.get("left_out", ""),
        **{
            name: notes.get(name, np.nan)
            for name in ("restarts", "capped", "pareto_k", "misfitted")
        },
    }
    return pd.DataFrame([row])


def distance(exact: pd.DataFrame, approximate: pd.DataFrame) -> pd.DataFrame:
    """Means apart in NUTS's posterior SDs, and the median of the approximation's SD over NUTS's.

    Both tables describe the same quantities, row for row, each of a `kind`.
    """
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
