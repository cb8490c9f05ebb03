"""Power, recovery and model confusion, as a table, figures and a page."""

from pathlib import Path

import pandas as pd

from humansearch.figures.images import for_drawing
from humansearch.figures.settings import Appearance
from humansearch.lab.plan import figures
from humansearch.lab.settings import Plan
from humansearch.runner.job import Job
from humansearch.settings.setups import World
from humansearch.study.figure_folder import write_figures
from humansearch.study.pages import write_page
from humansearch.tasks.settings import task_module


def main(
    job: Job, plan: Plan, world: World, labels: dict[str, str], appearance: Appearance
) -> None:
    results = pd.concat(job.tables("designs").values())
    shown = figures.with_designs(for_drawing(results))
    with write_figures(job, Path(job.outputs["page"]).parent, appearance) as folder:
        folder.add("plan_tests", figures.tests(shown, plan.paired), "Simulated")
        folder.add("plan_recovery", figures.recovery(shown), "Simulated")
        folder.add("plan_confusion", figures.confusion(shown), "Simulated")
    job.write(results=results)
    write_page(
        job,
        dict(plan, **dict(world)),
        activity=task_module(world.task, "wording").ACTIVITY.format(task=world.task),
        labels=list(labels.values()),
        images=folder.images,
        results=results,
    )
