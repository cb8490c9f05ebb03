"""Each parameter of the population's median person, and of each person, with people pooled."""

from typing import Any

import numpy as np
import pandas as pd

from humansearch.data.seeds import generator
from humansearch.inference.fit import estimators_of
from humansearch.inference.hierarchical.link import Link
from humansearch.inference.hierarchical.pool import Pool
from humansearch.settings.setups import PoolSetup, Sampling, Setup
from humansearch.study.job import Job


def main(
    job: Job,
    setups: dict[str, Setup],
    labels: dict[str, str],
    pooling: PoolSetup,
    sampling: Sampling,
) -> None:
    trials, populations, people = job.table("trials"), [], []
    for name, estimator in estimators_of(setups).items():
        pool = Pool.of(estimator, pooling, estimator.task.blocks(trials))
        draws, method, reliable = pool.draws(sampling, generator(pooling.seed, "pooling"))
        marks = {"model": name, "method": method, "reliable": reliable, "label": labels[name]}
        populations.append(
            _quantiles(pool.link, draws.population.centres, [""], marks).drop(columns="participant")
        )
        people.append(_quantiles(pool.link, draws.latents, pool.participants, marks))
        if not reliable:
            print(f"Warning: the pooled fit of {name} is unreliable.")
    job.write(population=pd.concat(populations), pooled_people=pd.concat(people))


def _quantiles(
    link: Link, latents: Any, participants: list[str], marks: dict[str, Any]
) -> pd.DataFrame:
    keys = pd.MultiIndex.from_product(
        [[marks["model"]], link.columns, participants], names=["model", "parameter", "participant"]
    )
    found = np.quantile(link.parameters(latents), [0.5, 0.025, 0.975], axis=0).T.reshape(-1, 3)
    return (
        pd.DataFrame(found, keys.swaplevel(), ["median", "low", "high"])
        .reset_index()
        .assign(**marks)
    )
