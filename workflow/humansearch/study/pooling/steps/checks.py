"""The behaviour of agents drawn from the prior and from the posterior."""

import pandas as pd

from humansearch.analysis.estimates import marks_of
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.io.posteriors import read_posterior
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.study.pooling.checks import Checker


def main(
    job: Job, setups: dict[str, Setup], labels: dict[str, str], world: World, draws: int
) -> None:
    checker = Checker(job.table("trials"), Simulator.of(job.table("grids"), world), draws)
    parts = [checker.observed().assign(model="", label="", method="", reliable=True)]
    for name, path in job.paths("posteriors").items():
        fit = read_posterior(path)
        agents = checker.simulated(fit, Estimator.of(setups[name]).model)
        parts.append(agents.assign(model=name, label=labels[name], **marks_of(fit)))
    job.write(checks=pd.concat(parts))
