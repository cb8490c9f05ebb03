"""The behaviour of agents drawn from the prior and from the posterior."""

import pandas as pd

from humansearch.analysis.estimates import marks_of
from humansearch.inference.fit import Estimator
from humansearch.inference.simulate import Simulator
from humansearch.io.posteriors import read_posterior
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup, World
from humansearch.study.pooling.checks import behaviour, predicted
from humansearch.study.pooling.levels import refuse_levels


def main(
    job: Job, setups: dict[str, Setup], labels: dict[str, str], world: World, draws: int
) -> None:
    refuse_levels(job.within)
    trials = job.table("trials")
    simulator = Simulator.of(job.table("grids"), world)
    people = behaviour(simulator.task, trials).assign(source="observed", data="people")
    parts = [people.assign(model="", label="", method="", reliable=True)]
    for name, path in job.paths("posteriors").items():
        fit = read_posterior(path)
        model = Estimator.of(setups[name]).model
        agents = pd.concat(predicted(fit, model, simulator, trials, draws))
        parts.append(agents.assign(model=name, label=labels[name], **marks_of(fit)))
    job.write(checks=pd.concat(parts))
