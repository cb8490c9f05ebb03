"""The training loss of our fits against that of Wu et al.'s parameters, fold by fold."""

import pandas as pd

from benchmarks.published import at_published_parameters, summarise
from humansearch.inference.fit import Estimator
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setups: dict[str, Setup]) -> None:
    trials, published, parts = job.table("trials"), job.table("published"), []
    for model, ours in job.tables("crossval").items():
        theirs = at_published_parameters(
            Estimator.of(setups[model]), trials, published[published["model"] == model]
        )
        parts.append(theirs.merge(ours[["participant", "round", "training_nll"]], validate="1:1"))
    folds = pd.concat(parts)
    job.write(published_folds=folds, published_optima=summarise(folds))
    print(summarise(folds).to_string(index=False))
