"""Rule `measures`: whatever the dataset's tables allow."""

from humansearch.analysis import behaviour, clusters, comparison, parameters
from humansearch.analysis.measure import resting_on, to_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.study.job import Job, run
from humansearch.study.wu2018 import scalings


def main(job: Job) -> None:
    bootstrap = Bootstrap(job.settings["seed"], job.settings["resamples"])
    people, fits, crossval = job.table("people"), job.tables("fits"), job.tables("crossval")
    units = job.document("published")["scalings"] if job.settings["other_scalings"] else []

    found = behaviour.measures(people)
    for model, table in fits.items():
        if "weight_reward" in table:
            found |= parameters.weight_measures(model, table, bootstrap)
            found |= scalings.measures(model, table, units, job.settings["points"], bootstrap)
    if {"general", "general_free_scale"} <= set(fits):
        fixed, free = fits["general"], fits["general_free_scale"]
        found |= parameters.free_scale_measures(fixed, free, bootstrap)
    for model, folds in crossval.items():
        if {"length_scale", "beta"} <= set(folds):
            found |= parameters.fold_scale_measures(model, folds, bootstrap)
    if "members" in job.inputs:
        ranks, members = job.table("ranks"), job.table("members").query("compared")
        clustered = fits[job.settings["clustered"]]
        found |= resting_on(clusters.measures(ranks, members, people), clustered)
    found |= comparison.aic_measures(fits, job.settings["compare_by_aic"], bootstrap)
    found |= comparison.held_out_measures(crossval, bootstrap)
    job.write(measures=to_table(found))


if __name__ == "__main__":
    run(main)
