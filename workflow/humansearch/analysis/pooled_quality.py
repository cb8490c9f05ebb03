"""Whether a pooled fit can be trusted, and how far the approximation is from NUTS."""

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
SAMPLER = ["people", "draws", "r_hat", "bulk_ess", "divergences", "converged", "likelihood_error"]
DIAGNOSTICS = [*SAMPLER, "left_out", "restarts", "capped", "pareto_k", "misfitted"]
DISTANCE_COLUMNS = ["quantities", "compared", "median_distance", "largest_distance", "sd_ratio"]


def diagnostics(fit: xr.DataTree) -> pd.DataFrame:
    """One row. For an approximation, the sampler's columns are those of its NUTS check."""
    sizes = fit["posterior"].sizes
    row = fit.attrs | {"people": sizes["participant"], "draws": sizes["chain"] * sizes["draw"]}
    return pd.DataFrame([row], columns=DIAGNOSTICS).astype({"converged": bool})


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
