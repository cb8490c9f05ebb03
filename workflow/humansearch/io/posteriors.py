"""Reading and writing pooled fits, as the NetCDF files that ArviZ opens."""

from pathlib import Path

import xarray as xr

from humansearch.io.files import write_bytes


def write_posterior(fit: xr.DataTree, path: Path) -> None:
    """As netCDF, which ArviZ opens."""
    write_bytes(bytes(fit.to_netcdf(engine="h5netcdf")), path)


def read_posterior(path: Path) -> xr.DataTree:
    """What `write_posterior` wrote, loaded whole."""
    return xr.load_datatree(path, engine="h5netcdf")
