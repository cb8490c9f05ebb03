"""Rule `pool_checks`."""

import pandas as pd

from humansearch.data.conditions import ByCondition
from humansearch.data.posteriors import read_posterior
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.simulate import Simulator
from humansearch.models.catalogue import build_general
from humansearch.study.job import Job, run
from humansearch.study.pooling.checks import Checker


def main(job: Job) -> None:
    settings = job.settings
    simulator = Simulator.of(job.table("grids"), settings)
    checker = Checker(
        job.table("trials"),
        simulator,
        ByCondition(settings["true_length_scales"]),
        settings["draws"],
    )
    parts = [checker.observed().assign(model="", label="", method="", reliable=True)]
    for model, path in job.paths("posteriors").items():
        fit, spec = read_posterior(path), settings["models"][model]
        table = checker.simulated(fit, build_general(spec, settings["seed"]), Link.of(spec))
        marks = {"method": fit.attrs["method"], "reliable": bool(fit.attrs["reliable"])}
        parts.append(table.assign(model=model, label=settings["labels"][model], **marks))
    job.write(checks=pd.concat(parts))


if __name__ == "__main__":
    run(main)
