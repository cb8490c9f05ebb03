"""Every statistic that a claim can rest on, as far as the dataset's tables allow."""

from humansearch.analysis import comparison, parameters
from humansearch.analysis.measure import resting_on, to_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.runner.job import Job
from humansearch.study.wu2018 import length_scales, people_measures, scalings


def main(
    job: Job,
    seed: int,
    resamples: int,
    compare_by_aic: list[str],
    clustered: str,
    other_scalings: bool,
    points: dict[str, float],
) -> None:
    bootstrap = Bootstrap(seed, resamples)
    people, fits, crossval = job.table("people"), job.tables("fits"), job.tables("crossval")
    units = job.document("published")["scalings"] if other_scalings else []

    found = people_measures.behaviour(people)
    for model, table in fits.items():
        if "weight_reward" in table:
            found |= parameters.weight_measures(model, table, bootstrap)
            found |= scalings.measures(model, table, units, points, bootstrap)
    if {"general", "general_free_scale"} <= set(fits):
        fixed, free = fits["general"], fits["general_free_scale"]
        found |= length_scales.free_scale_measures(fixed, free, bootstrap)
    for model, folds in crossval.items():
        if {"length_scale", "beta"} <= set(folds):
            found |= length_scales.fold_scale_measures(model, folds, bootstrap)
    if "members" in job.inputs:
        ranks, members = job.table("ranks"), job.table("members").query("compared")
        found |= resting_on(people_measures.clusters(ranks, members, people), fits[clustered])
    found |= comparison.aic_measures(fits, compare_by_aic, bootstrap)
    found |= comparison.held_out_measures(crossval, bootstrap)
    job.write(measures=to_table(found))
