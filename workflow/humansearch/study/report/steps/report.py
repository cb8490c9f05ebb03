"""The ledger, the list of figures, and one page with both."""

from typing import Any

import pandas as pd

from humansearch.analysis import summary
from humansearch.analysis.pooled_fits import fits_table
from humansearch.analysis.verdicts import VERDICTS
from humansearch.settings.config import Config
from humansearch.study.job import Job
from humansearch.study.pages import write_page
from humansearch.study.report import totals

FIGURE_COLUMNS = ["source", "figure", "path", "data", "reason", "title", "dataset"]


def main(job: Job, config: Config, warnings: list[str], entries: list[dict[str, Any]]) -> None:
    images = job.paths("png")
    claims = pd.concat(job.tables("ledgers").values(), ignore_index=True)
    figures = summary.figure_index(entries, images)
    tables, counted = job.tables("shown"), totals.totals(claims)

    write_page(
        job,
        config,
        warnings=warnings,
        claims=claims.to_dict("records"),
        verdicts=VERDICTS,
        figures=figures.to_dict("records"),
        counts=totals.for_reading(counted),
        set_aside=totals.set_aside(counted),
        images={name: path.read_bytes() for name, path in images.items()},
        tables={
            path: summary.for_reading(table, config.labels(list(config.models)))
            for path, table in tables.items()
        },
        samples=summary.samples(
            job.tables("people"), job.tables("exclusions"), job.tables("set_aside")
        ),
        conclusions={
            dataset: table.to_dict("records")
            for dataset, table in job.tables("pooled_conclusions").items()
        },
        pooled_fits=fits_table(job.tables("pooled_diagnostics"), job.tables("pooled_distance")),
        fit_checks=summary.fit_checks(job.tables("fitted")),
    )
    job.write(claims=claims, totals=counted, figures=figures[FIGURE_COLUMNS])
    for warning in warnings:
        print(f"Warning: {warning}")
