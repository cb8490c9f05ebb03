"""Rule `lab_people`."""

from humansearch.inference.fit import stored_parameters
from humansearch.inference.regressors import regressors
from humansearch.models.catalogue import build_estimator, playable
from humansearch.models.general.fit import GeneralFitter
from humansearch.models.general.intervals import theta_intervals
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    spec = job.settings["model"] | {"optimiser": "newton"}
    estimator, trials = build_estimator(job.settings | {"model": spec}), job.table("trials")
    assert isinstance(estimator.fitter, GeneralFitter)
    blocks, stored = (
        estimator.task.blocks(trials, job.optional("grids")),
        stored_parameters(job.table("fits")),
    )
    fits = [stored[block.participant] for block in blocks]
    job.write(
        intervals=theta_intervals(estimator.fitter, estimator.task, blocks, fits),
        regressors=regressors(playable(estimator), estimator.task, trials, blocks, fits),
    )


if __name__ == "__main__":
    run(main)
