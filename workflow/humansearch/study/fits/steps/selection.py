"""Rules `lab_selection` and `bandit_selection`."""

from humansearch.analysis.selection import selection_table
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    tables = job.tables("fits"), job.tables("held_out")
    job.write(selection=selection_table(*tables, job.settings["labels"]))


if __name__ == "__main__":
    run(main)
