"""One table of a dataset, joined from its chunks."""

import pandas as pd

from humansearch.data.tables import read_as_text
from humansearch.study.job import Job


def main(job: Job) -> None:
    chunks = [read_as_text(path) for path in job.paths("chunks").values()]
    job.write(whole=pd.concat([each for each in chunks if len(each)] or chunks[:1]))
