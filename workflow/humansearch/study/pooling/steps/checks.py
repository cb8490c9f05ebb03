"""The behaviour of agents drawn from the prior and from the posterior."""

import pandas as pd

from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.simulate import Simulator
from humansearch.io.posteriors import read_posterior
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.study.pooling.checks import Checker


def main(
    job: Job,
    setups: dict[str, Setup],
    labels: dict[str, str],
    stretch: float,
    world: World,
    draws: int,
) -> None:
    checker = Checker(job.table("trials"), Simulator.of(job.table("grids"), world), draws)
    parts = [checker.observed().assign(model="", label="", method="", reliable=True)]
    for name, path in job.paths("posteriors").items():
        fit, model = read_posterior(path), Estimator.of(setups[name]).model
        marks = {"method": fit.attrs["method"], "reliable": bool(fit.attrs["reliable"])}
        parts.append(
            checker.simulated(fit, model, Link.of(model, stretch)).assign(
                model=name, label=labels[name], **marks
            )
        )
    job.write(checks=pd.concat(parts))
