"""What pooling changes, in words."""

import pandas as pd

from humansearch.inference.hierarchical import APPROXIMATION
from humansearch.runner.job import Job
from humansearch.study.pooling.conclusions import Answer, Reading, as_rows, prediction
from humansearch.study.pooling.levels import refuse_levels

FOLD_COLUMNS = ["participant", "round", "condition", "n_choices", "pooled_nll", "separate_nll"]


def main(
    job: Job,
    labels: dict[str, str],
    signed: list[str],
    regressors: list[str],
    length_scales: dict[str, float],
) -> None:
    refuse_levels(job.within)
    people = job.table("people")
    trusted = set(people.loc[people["reliable"], "model"])
    rows = []
    groups = job.table("trials").groupby("participant")[regressors].first()
    for model, population in job.table("population").groupby("model", sort=False):
        reading = Reading(
            population, people[people["model"] == model], groups, model in signed, length_scales
        )
        label, method, reliable = population[["label", "method", "reliable"]].iloc[0]
        rows += as_rows(list(reading.answers()), reliable, model=model, label=label, method=method)
    folds = []
    for model, table in job.tables("held_out").items():
        marks = {"model": model, "label": labels[model], "method": APPROXIMATION}
        # The folds are not checked themselves, so they stand or fall with the whole fit.
        rows += as_rows([prediction(table)], model in trusted and table["converged"].all(), **marks)
        folds.append(table.assign(**marks))
    held_out = pd.concat(folds) if folds else pd.DataFrame(columns=FOLD_COLUMNS)
    columns = [*Answer._fields, "model", "label", "method", "reliable"]
    job.write(conclusions=pd.DataFrame(rows, columns=columns), held_out=held_out)
