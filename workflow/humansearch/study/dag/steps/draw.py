"""Pictures of the workflow: an overview, and the rules of each part."""

from pathlib import Path

import pandas as pd

from humansearch.io.files import write_bytes
from humansearch.runner.job import Job
from humansearch.study.dag.drawing import svg
from humansearch.study.dag.picture import Picture


def main(job: Job, pictures: dict[str, Picture]) -> None:
    for name, picture in pictures.items():
        write_bytes(svg(picture).encode(), Path(job.outputs[f"picture.{name}"]))
    rows = [(name, picture.title) for name, picture in pictures.items()]
    job.write(pictures=pd.DataFrame(rows, columns=["picture", "title"]))
