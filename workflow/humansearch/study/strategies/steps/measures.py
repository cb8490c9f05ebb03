"""Rule `strategy_measures`."""

from humansearch.analysis import parameters
from humansearch.analysis.measure import resting_on, to_table
from humansearch.analysis.search import of_people
from humansearch.analysis.selection import selection_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.data import SIMULATED
from humansearch.study.job import Job, run
from humansearch.study.strategies import digests, fit_measures, search_measures, type_measures


def main(job: Job) -> None:
    settings, choices, people = job.settings, job.table("choices"), job.table("people")
    bootstrap = Bootstrap(settings["seed"], settings["resamples"])
    fits = {model: of_people(table, people) for model, table in job.tables("fits").items()}
    last_round = dict(iter(of_people(job.table("last_round"), people).groupby("model")))
    last_round = {model: last_round[model] for model in fits}
    general, twins, types = fits["general"], job.tables("twins"), job.tables("types")
    profiles = digests.profiles(people, fits, last_round, types["members"].query("compared"))
    members, earners = profiles.dropna(subset="cluster"), people[people["accumulates"]]

    found = search_measures.measures(choices, people)
    found |= parameters.weight_measures("general", of_people(general, earners), bootstrap)
    found |= fit_measures.component_counts(of_people(general, earners))
    found |= fit_measures.recovery(general, twins["fits"])
    found |= resting_on(fit_measures.twins(people, twins["people"]), general)
    found |= fit_measures.contests(fits, last_round, ["general", *settings["ablations"]], bootstrap)
    if "agents" in job.inputs:
        found |= fit_measures.special_cases(job.table("agents"))
        found |= fit_measures.evolution(job.table("evolved"), twins["fits"], settings["l1"])
    about_types = type_measures.how_many(types["ranks"], types["criteria"])
    about_types |= type_measures.membership(members, types["centres"].query("compared"))
    about_types |= type_measures.performance(members, choices)
    about_types |= type_measures.null_measures(job.table("null"), settings["compare_k"])
    found |= resting_on(about_types, general)

    job.write(
        measures=to_table(found),
        profiles=profiles,
        scores=digests.model_scores(fits, last_round),
        selection=selection_table(fits, last_round, settings["labels"]),
        cross_recovery=fit_measures.cross_recovery(general, twins["fits"]).assign(data=SIMULATED),
        contrasts=digests.behaviour_contrasts(found),
        weight_contrasts=digests.weight_contrasts(general, bootstrap),
        type_tests=digests.type_tests(found),
    )


if __name__ == "__main__":
    run(main)
