"""Rule `evolve_twins`."""

from humansearch.analysis.search import of_people
from humansearch.data import SIMULATED
from humansearch.inference.recover import evenly_spaced
from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run
from humansearch.tasks.rounds import to_blocks


def main(job: Job) -> None:
    estimator = build_estimator(job.settings, label=job.outputs["fits"])
    blocks = to_blocks(of_people(job.table("choices"), job.table("fits")), estimator.task.height)
    fits = estimator.fit_table(evenly_spaced(blocks, job.settings["people"]))
    job.write(fits=fits.assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
