"""Every statistic that a claim of chapters 2 to 4 can rest on."""

import pandas as pd

from humansearch.analysis import parameters
from humansearch.analysis.measure import Measure, prefixed, resting_on, those_present, to_table
from humansearch.analysis.selection import selection_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.io import SIMULATED
from humansearch.runner.job import Job
from humansearch.study.strategies import digests, fit_measures, search_measures, type_measures
from humansearch.study.strategies.experiment_measures import RECIPES, SAMPLES, Experiments
from humansearch.study.strategies.included import of_people


def main(
    job: Job,
    seed: int,
    resamples: int,
    ablations: list[str],
    labels: dict[str, str],
    compare_k: int,
    l1: float,
    direct: bool,
) -> None:
    choices, people = job.table("choices"), job.table("people")
    bootstrap = Bootstrap(seed, resamples)
    fits = {model: of_people(table, people) for model, table in job.tables("fits").items()}
    last_round = dict(iter(of_people(job.table("last_round"), people).groupby("model")))
    last_round = {model: last_round[model] for model in fits}
    general, twins, types = fits["general"], job.tables("twins"), job.tables("types")
    profiles = digests.profiles(people, fits, last_round, types["members"].query("compared"))
    members, earners = profiles.dropna(subset="cluster"), people[people["accumulates"]]

    def of_sample(people: pd.DataFrame) -> dict[str, Measure]:
        sample_fits, sample_last = (
            {model: of_people(each, people) for model, each in tables.items()}
            for tables in (fits, last_round)
        )
        of_fits = fit_measures.twins(people, of_people(twins["people"], people))
        of_fits |= type_measures.performance(
            members[members["participant"].isin(people["participant"])], choices
        )
        contests = fit_measures.contests(
            sample_fits, sample_last, ["general", *ablations], bootstrap
        )
        return (
            search_measures.measures(
                choices[choices["participant"].isin(people["participant"])], people
            )
            | resting_on(of_fits, general)
            | contests
            | fit_measures.recovery(sample_fits["general"], twins["fits"])
        )

    found = of_sample(people)
    for name, experiments in SAMPLES.items() if direct else ():
        if set(experiments) <= set(people["condition"]):
            found |= prefixed(name, of_sample(people[people["condition"].isin(experiments)]))
    if direct:
        found |= prefixed(
            "direct", those_present(RECIPES, Experiments(profiles, choices, bootstrap))
        )
    found |= parameters.weight_measures("general", of_people(general, earners), bootstrap)
    found |= fit_measures.component_counts(of_people(general, earners))
    if "agents" in job.inputs:
        found |= fit_measures.special_cases(job.table("agents"))
        found |= fit_measures.evolution(job.table("evolved"), twins["fits"], l1)
    about_types = type_measures.how_many(types["ranks"], types["criteria"])
    about_types |= type_measures.membership(members, types["centres"].query("compared"))
    about_types |= type_measures.null_measures(job.table("null"), compare_k)
    found |= resting_on(about_types, general)

    job.write(
        measures=to_table(found),
        profiles=profiles,
        scores=digests.model_scores(fits, last_round),
        selection=selection_table(fits, last_round, labels),
        cross_recovery=fit_measures.cross_recovery(general, twins["fits"]).assign(data=SIMULATED),
        contrasts=digests.behaviour_contrasts(found),
        weight_contrasts=digests.weight_contrasts(general, bootstrap),
        type_tests=digests.type_tests(found),
    )
