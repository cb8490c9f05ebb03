"""Rule `plan_report`."""

from pathlib import Path

import matplotlib.style
import pandas as pd

from humansearch.data.tables import write_bytes
from humansearch.figures.images import for_drawing, saved
from humansearch.figures.style import stamp
from humansearch.study.job import Job, run
from humansearch.study.pages import write_page
from humansearch.study.planning import figures as planning


def main(job: Job) -> None:
    matplotlib.style.use(["default", job.inputs["style"]])
    results, images = pd.concat(job.tables("designs").values()), {}
    for draw in (planning.tests, planning.recovery, planning.confusion):
        figure = draw(for_drawing(results))
        stamp(figure, "Simulated")
        images[draw.__name__] = saved(figure)
        write_bytes(images[draw.__name__], Path(job.outputs[draw.__name__]))
    job.write(results=results)
    write_page(job, settings=job.settings, images=images, results=results)


if __name__ == "__main__":
    run(main)
