"""Rule `model_recovery`."""

from humansearch.analysis.search import blocks_of
from humansearch.data import SIMULATED
from humansearch.inference.recover import cross_fit, evenly_spaced
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_estimator
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    estimators = {
        name: build_estimator(each, name) for name, each in job.settings["models"].items()
    }
    simulator = Simulator.of(job.table("grids"), job.settings)
    blocks = blocks_of(job.table("trials"), job.table("people"), simulator.task.height)
    table = cross_fit(
        estimators, job.tables("fits"), simulator, evenly_spaced(blocks, job.settings["people"])
    )
    job.write(recovery=table.assign(data=SIMULATED))


if __name__ == "__main__":
    run(main)
