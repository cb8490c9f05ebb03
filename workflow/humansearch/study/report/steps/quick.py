"""Chapter 5 on the thesis's own people, under one reading: its verdicts and a short report."""

import pandas as pd

from humansearch.analysis.ledger import ledger, records_of
from humansearch.analysis.measure import from_table
from humansearch.analysis.verdicts import NOT_RUN
from humansearch.runner.job import Job
from humansearch.study.config import Config
from humansearch.study.pages import write_page
from humansearch.study.report import inventory, remarks, stability, totals
from humansearch.study.report.claim_rows import Row, for_page, main_findings

LEFT_OUT = "It needs the whole study."
READINGS = ["readings", "readings_agreeing", "other_verdicts"]


def main(job: Job, config: Config, subsampled: list[str], entries: list[Row]) -> None:
    judged = pd.concat(
        [_judged(job, name, subsampled) for name in job.paths("claims")], ignore_index=True
    )
    published = job.table("published")
    judged = remarks.with_recomputed(judged, published)
    revised = stability.revisions(job.document("revisions"), judged)
    entries = [entry | {"reason": entry["reason"] or LEFT_OUT} for entry in entries]
    figures = inventory.figure_index(entries, job.paths("png")).to_dict("records")
    # A few readings need no refit, and so are at hand. A count of those alone would mislead.
    remarked = remarks.with_remarks(judged, published, revised, by_seed={})
    claims = for_page(remarked.assign(readings=0, readings_agreeing=0), figures)
    counted = totals.totals(judged)
    write_page(
        job,
        config,
        claims=claims,
        figures=figures,
        extensions=config.figures.extensions,
        findings=main_findings(claims.rows),
        counts=totals.for_reading(counted),
        set_aside=totals.set_aside(counted),
    )
    job.write(claims=judged.assign(**dict.fromkeys(READINGS, NOT_RUN)))


def _judged(job: Job, name: str, subsampled: list[str]) -> pd.DataFrame:
    measures = {
        key.removeprefix(f"{name}/"): from_table(job.table(f"measures.{key}"))
        for key in job.paths("measures")
        if key.startswith(f"{name}/")
    }
    records = records_of(job.document(f"claims.{name}"), job.document("designs"))
    return ledger(records, measures, subsampled)
