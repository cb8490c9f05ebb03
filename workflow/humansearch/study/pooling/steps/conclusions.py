"""Rule `pool_conclusions`."""

import pandas as pd

from humansearch.data.conditions import ByCondition
from humansearch.inference.hierarchical import APPROXIMATION
from humansearch.study.job import Job, run
from humansearch.study.pooling.conclusions import Reading, as_rows, prediction

FOLD_COLUMNS = ["participant", "round", "condition", "n_choices", "pooled_nll", "separate_nll"]


def main(job: Job) -> None:
    settings, people, rows = job.settings, job.table("people"), []
    groups = job.table("trials").groupby("participant")[settings["regressors"]].first()
    for model, population in job.table("population").groupby("model", sort=False):
        reading = Reading(
            population,
            people[people["model"] == model],
            groups,
            settings["signed"][model],
            ByCondition(settings["true_length_scales"]),
        )
        label, method, reliable = population[["label", "method", "reliable"]].iloc[0]
        rows += as_rows(list(reading.answers()), reliable, model=model, label=label, method=method)

    folds = []
    for model, table in job.tables("held_out").items():
        marks = {"model": model, "label": settings["labels"][model], "method": APPROXIMATION}
        rows += as_rows([prediction(table)], table["converged"].all(), **marks)
        folds.append(table.assign(**marks))
    held_out = pd.concat(folds) if folds else pd.DataFrame(columns=FOLD_COLUMNS)
    job.write(conclusions=pd.DataFrame(rows), held_out=held_out)


if __name__ == "__main__":
    run(main)
