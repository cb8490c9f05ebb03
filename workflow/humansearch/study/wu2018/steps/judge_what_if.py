"""Chapter 5's verdicts under one variant, beside the baseline's."""

from pathlib import Path

import pandas as pd

from humansearch.analysis.ledger import records_of
from humansearch.analysis.measure import from_table
from humansearch.io.files import write_bytes
from humansearch.runner.job import Job
from humansearch.study.wu2018.what_if.comparison import compared, in_words, moved_first

SMALL = "This is a small run, so these are not the study's verdicts."


def main(job: Job, title: str, untouched: list[str], subsampled: list[str], small: bool) -> None:
    baseline = {name: from_table(table) for name, table in job.tables("baseline").items()}
    variant = {name: from_table(table) for name, table in job.tables("variant").items()}
    designs = job.document("designs")
    files = [records_of(job.document(f"claims.{name}"), designs) for name in job.paths("claims")]
    parts = [compared(records, baseline, variant, untouched, subsampled) for records in files]
    table = moved_first(pd.concat(parts))
    job.write(table=table.assign(variant=title))

    lines = [f"What if: {title}", *in_words(table)]
    if small or any(name.partition("/")[0] in subsampled for name in variant):
        lines.append(SMALL)
    lines.append(f"Both verdicts and both results are in {job.outputs['table']}\n")
    write_bytes("\n".join(lines).encode(), Path(job.outputs["summary"]))
