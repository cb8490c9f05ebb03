"""Power, recovery and model confusion, as a table, figures and a page."""

from pathlib import Path

import matplotlib.style
import pandas as pd

from humansearch.data.tables import write_bytes
from humansearch.figures.images import for_drawing, saved
from humansearch.figures.style import stamp
from humansearch.settings.lab import Plan
from humansearch.study.job import Job
from humansearch.study.pages import write_page
from humansearch.study.planning import figures


def main(job: Job, plan: Plan, seed: int) -> None:
    matplotlib.style.use(["default", job.inputs["style"]])
    results, images = pd.concat(job.tables("designs").values()), {}
    for draw in (figures.tests, figures.recovery, figures.confusion):
        figure = draw(for_drawing(results))
        stamp(figure, "Simulated")
        images[draw.__name__] = saved(figure)
        write_bytes(images[draw.__name__], Path(job.outputs[draw.__name__]))
    job.write(results=results)
    write_page(job, dict(plan, seed=seed), images=images, results=results)
