"""What each job cost. The records lie outside the DAG, so that they rerun nothing."""

import csv
import hashlib
import json
import resource
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

RECORDS = Path(".snakemake/timings")
TABLE = Path("results/timings.csv")
COLUMNS = ["rule", "output", "cpu_seconds", "compile_seconds", "peak_mib"]
HEAD = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Where the time went</title>'
    '<table style="font: 14px system-ui, sans-serif; width: 100%; text-align: left">'
    "<tr><th>Rule<th>Jobs<th>CPU seconds<th>Share<th>Of which compiling<th>Peak memory (MiB)"
)
COMPILING = "/jax/core/compile/backend_compile_duration"


@contextmanager
def recorded(rule: str, output: str) -> Iterator[None]:
    """Records what the work inside costs, under its rule and its first output."""
    durations: Counter[str] = Counter()
    if jax := sys.modules.get("jax"):
        jax.monitoring.register_event_duration_secs_listener(
            lambda event, seconds, **_: durations.update({event: seconds})
        )
    yield
    # macOS counts in bytes, and Linux in KiB.
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    row = [rule, output, round(time.process_time(), 2), round(durations[COMPILING], 2), round(peak)]
    RECORDS.mkdir(parents=True, exist_ok=True)
    (RECORDS / hashlib.sha256(f"{rule} {output}".encode()).hexdigest()).write_text(
        json.dumps(row), encoding="utf-8"
    )


def gather() -> None:
    """The last run of each job whose output is still there, the dearest first."""
    # A job that was killed may have left an empty record.
    rows = [json.loads(text) for path in RECORDS.glob("*") if (text := path.read_bytes())]
    TABLE.parent.mkdir(exist_ok=True)
    with TABLE.open("w", encoding="utf-8", newline="") as file:
        kept = sorted((row for row in rows if Path(row[1]).exists()), key=lambda row: -row[2])
        csv.writer(file, lineterminator="\n").writerows([COLUMNS, *kept])
    TABLE.with_suffix(".html").write_text(_page(kept), encoding="utf-8")


def _page(rows: list[list]) -> str:
    """The report shows it in a frame, so that the report itself is the same on every run."""
    by_rule = defaultdict(list)
    for rule, _, *costs in rows:
        by_rule["figures" if rule.startswith("figures_") else rule].append(costs)
    total = sum(row[2] for row in rows) or 1
    lines = []
    for rule, jobs in sorted(by_rule.items(), key=lambda each: -sum(job[0] for job in each[1])):
        cpu, compiling, peaks = zip(*jobs, strict=True)
        cells = (
            rule,
            len(jobs),
            f"{sum(cpu):.0f}",
            f"{sum(cpu) / total:.0%}",
            f"{sum(compiling):.0f}",
            max(peaks),
        )
        lines.append("<tr>" + "".join(f"<td>{escape(str(cell))}" for cell in cells))
    return HEAD + "\n".join(lines) + "</table>\n"
