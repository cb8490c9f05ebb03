"""Contrasts between conditions, transfer, local bias and adaptation by type, in each block."""

from humansearch.analysis.measure import prefixed, those_present, to_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.runner.job import Job
from humansearch.study.adaptation import blocks
from humansearch.study.adaptation.people_measures import RECIPES, Blocks


def main(job: Job, features: list[str], seed: int, resamples: int) -> None:
    choices = blocks.annotate(job.table("choices"), job.table("grids"), features)
    choices = choices.merge(job.table("types")[["participant", "cluster"]])
    choices = choices.merge(job.table("people")[["participant", "strategy"]])
    bootstrap = Bootstrap(seed, resamples)
    findings = blocks.findings(choices, bootstrap)
    direct = those_present(RECIPES, Blocks(choices, bootstrap)) if "brightness" in features else {}
    job.write(
        measures=to_table(prefixed("direct", direct)),
        choices=choices,
        findings=findings,
        summary=findings[["block", "analysis", "group", "n", "result"]],
    )
