"""What each job cost when it last ran, as a table and a page. Neither reruns anything."""

from collections import defaultdict
from html import escape
from pathlib import Path

from humansearch.io.files import write_changed
from humansearch.runner import provenance

TABLE = Path("results/timings.csv")
COLUMNS = ["rule", "output", "cpu_seconds", "compile_seconds", "peak_mib"]
HEAD = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Where the time went</title>'
    '<table style="font: 14px system-ui, sans-serif; width: 100%; text-align: left">'
    "<tr><th>Rule<th>Jobs<th>CPU seconds<th>Share<th>Of which compiling<th>Peak memory (MiB)"
)


def gather() -> None:
    """Merges the jobs' records into provenance.csv, and their costs into timings.csv."""
    jobs = provenance.pending()
    provenance.write_table()
    costs = provenance.read_rows(TABLE) | {
        job["cost"]["output"]: job["cost"] for job in jobs.values()
    }
    rows = [row for output, row in costs.items() if Path(output).exists()]
    rows.sort(key=lambda row: -float(row["cpu_seconds"]))
    write_changed(provenance.as_csv(rows, COLUMNS), TABLE)
    write_changed(_page(rows).encode(), TABLE.with_suffix(".html"))
    for path in jobs:
        path.unlink()


def _page(rows: list[provenance.Row]) -> str:
    """The report shows it in a frame, so that the report itself is the same on every run."""
    by_rule = defaultdict(list)
    for row in rows:
        rule = "figures" if row["rule"].startswith("figures_") else row["rule"]
        by_rule[rule].append([float(row[name]) for name in COLUMNS[2:]])
    total = sum(float(row["cpu_seconds"]) for row in rows) or 1
    lines = []
    for rule, jobs in sorted(by_rule.items(), key=lambda each: -sum(job[0] for job in each[1])):
        cpu, compiling, peaks = zip(*jobs, strict=True)
        cells = (
            rule,
            len(jobs),
            f"{sum(cpu):.0f}",
            f"{sum(cpu) / total:.0%}",
            f"{sum(compiling):.0f}",
            f"{max(peaks):.0f}",
        )
        lines.append("<tr>" + "".join(f"<td>{escape(str(cell))}" for cell in cells))
    return HEAD + "\n".join(lines) + "</table>\n"
