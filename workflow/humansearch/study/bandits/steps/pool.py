"""Each parameter of the population's median person, and of each person, with people pooled."""

from collections import defaultdict

import numpy as np
import pandas as pd
import xarray as xr

from humansearch.analysis.estimates import estimates_of, flat
from humansearch.inference.fit import estimators_of
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.hierarchical.posterior import fit
from humansearch.inference.hierarchical.sample import pool_of
from humansearch.runner.job import Job
from humansearch.settings.pooling import PoolSetup, Sampling
from humansearch.settings.setups import Setup


def main(
    job: Job,
    setups: dict[str, Setup],
    labels: dict[str, str],
    pooling: PoolSetup,
    sampling: Sampling,
) -> None:
    trials, parts = job.table("trials"), defaultdict(list)
    for name, estimator in estimators_of(setups).items():
        pool, design = pool_of(estimator, pooling, trials, within=job.within)
        found = fit(pool, design, sampling)
        draws, reliable = flat(found, "posterior"), bool(found.attrs["reliable"])
        tables = {
            "population": _quantiles(pool.link, draws["centre"].isel(type=0, drop=True)),
            "pooled_people": _quantiles(pool.link, draws["latent"]),
            "pooled_groups": estimates_of(found, pool.link)
            .population()
            .assign(left_out=found.attrs["left_out"]),
        }
        marks = {"model": name, "method": found.attrs["method"], "reliable": reliable}
        for key, table in tables.items():
            parts[key].append(
                table.rename(columns={"level": job.within}).assign(**marks, label=labels[name])
            )
        for warning in [
            *filter(None, [design.warning]),
            *[f"the pooled fit of {name} is unreliable."] * (not reliable),
        ]:
            print(f"Warning: {warning}")
    job.write(**{key: pd.concat(tables) for key, tables in parts.items()})


def _quantiles(link: Link, latents: xr.DataArray) -> pd.DataFrame:
    values = latents.copy(data=np.asarray(link.parameters(latents.values)))
    found = values.quantile([0.5, 0.025, 0.975], "sample").assign_coords(
        quantile=["median", "low", "high"]
    )
    return found.to_dataset("quantile").to_dataframe().reset_index()
