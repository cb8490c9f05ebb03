"""The four tables of a pooled fit."""

import pandas as pd
import xarray as xr

from humansearch.analysis.estimates import Estimates, LevelEstimates, link_of, marks_of
from humansearch.analysis.pooled_quality import DISTANCE_COLUMNS, diagnostics, distance
from humansearch.inference.hierarchical import NUTS
from humansearch.models.interface import Model


def pooled_tables(fit: xr.DataTree, model: Model) -> dict[str, pd.DataFrame]:
    """`population`, `people`, `diagnostics` and `distance`, from what `inference.pool.pool` made of
    this model. Each says by which `method` it was made, and whether that is `reliable`."""
    link = link_of(fit, model)
    reader = LevelEstimates if fit.attrs.get("within") else Estimates
    estimates = reader(fit, link)
    population = estimates.population()
    people = estimates.people()
    apart = pd.DataFrame(columns=DISTANCE_COLUMNS)
    if "comparison" in fit:
        compared = reader(fit, link, "comparison")
        main = _stacked(population, people)
        other = _stacked(compared.population(), compared.people())
        apart = distance(main, other) if fit.attrs["method"] == NUTS else distance(other, main)
    tables = {
        "population": population,
        "people": people,
        "diagnostics": diagnostics(fit),
        "distance": apart,
    }
    return {name: table.assign(**marks_of(fit)) for name, table in tables.items()}


def _stacked(population: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([population, people.assign(kind="person")], ignore_index=True)
