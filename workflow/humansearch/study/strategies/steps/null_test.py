"""Rule `null_test`."""

from humansearch.analysis.search import blocks_of, of_people
from humansearch.data import SIMULATED
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run
from humansearch.study.strategies.null_test import null_test
from humansearch.study.strategies.types import Mixtures


def main(job: Job) -> None:
    settings, estimator = job.settings, build_estimator(job.settings)
    table = null_test(
        estimator,
        Simulator.of(job.table("grids"), settings),
        Mixtures(settings["seed"], settings["largest_k"], settings["bic_starts"]),
        settings["covariance_floor"],
        of_people(job.table("fits"), job.table("people")),
        blocks_of(job.table("trials"), job.table("people"), estimator.task.height),
        settings["populations"],
    )
    job.write(null=table.assign(data=table["weights"].map({"sample": "people"}).fillna(SIMULATED)))


if __name__ == "__main__":
    run(main)
