"""Rule `published_optima`."""

import pandas as pd

from humansearch.models.catalogue import build_estimator
from humansearch.study.benchmarks.published import at_published_parameters, summarise
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    trials, published = job.table("trials"), job.table("published")
    parts = []
    for model, ours in job.tables("crossval").items():
        estimator = build_estimator(job.settings[model])
        theirs = at_published_parameters(estimator, trials, published[published["model"] == model])
        parts.append(theirs.merge(ours[["participant", "round", "training_nll"]], validate="1:1"))
    folds = pd.concat(parts)
    summary = summarise(folds)
    job.write(folds=folds, summary=summary)
    print(summary.to_string(index=False))


if __name__ == "__main__":
    run(main)
