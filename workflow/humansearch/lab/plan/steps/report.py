"""Power, recovery and model confusion, as a table, figures and a page."""

from pathlib import Path

import pandas as pd

from humansearch.figures.images import for_drawing
from humansearch.lab.plan import figures
from humansearch.lab.settings import Plan
from humansearch.runner.job import Job
from humansearch.settings.setups import World
from humansearch.study.pages import write_figures, write_page


def main(job: Job, plan: Plan, world: World, labels: dict[str, str]) -> None:
    results = pd.concat(job.tables("designs").values())
    with write_figures(job, Path(job.outputs["page"]).parent) as drawn:
        drawn.add("plan_tests", figures.tests(for_drawing(results), plan.paired), "Simulated")
        drawn.add("plan_recovery", figures.recovery(for_drawing(results)), "Simulated")
        drawn.add("plan_confusion", figures.confusion(for_drawing(results)), "Simulated")
    job.write(results=results)
    write_page(
        job,
        dict(plan, **dict(world)),
        labels=list(labels.values()),
        images=drawn.images,
        results=results,
    )
