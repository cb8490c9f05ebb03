sources = study.sources


use rule _light as fetch with:
    localrule: True
    output: raw="resources/raw/{file}"
    log: "results/logs/fetch/{file}.log"
    params:
        **job(
            "humansearch.study.datasets.steps.fetch",
            source=lambda w: sources.contents(sources.by_file[w.file]),
            untracked={"location": lambda w: sources.location(sources.by_file[w.file])},
        )


use rule _light as trials with:
    input: raw=lambda w: sources.raw_path(scope(w).entry.source)
    output: **tables("{dataset}", "trials", "exclusions")
    log: "results/logs/{dataset}/trials.log"
    wildcard_constraints: dataset=study.pattern(PUBLIC)
    params:
        **job(
            "humansearch.study.datasets.steps.trials",
            sample=lambda w: scope(w).entry.sample,
            source=lambda w: sources.contents(scope(w).entry.source),
        )


use rule _light as grids with:
    input:
        unpack(lambda w: {f"published.{key}": sources.raw_path(each) for key, each in published_grids(w)}),
        unpack(lambda w: {"trials": scope(w).trials} | true_grids(w)),
    output: grids=GRIDS
    log: "results/logs/{dataset}/grids.log"
    wildcard_constraints: dataset=study.pattern(PUBLIC, USER_FILE, bandit=False)
    params:
        **job(
            "humansearch.study.datasets.steps.grids",
            world=world,
            sources=lambda w: {key: sources.contents(each) for key, each in published_grids(w)},
        )


use rule _light as behaviour with:
    input: trials=TRIALS
    output: **tables("{dataset}", "people")
    log: "results/logs/{dataset}/behaviour.log"
    params: **job("humansearch.study.datasets.steps.behaviour", grid=lambda w: scope(w).entry.task, full_explore=settings.full_explore)


# Where a dataset sets `chunks`, the tables of separate people are made a chunk at a time.
use rule _light as chunk with:
    input: trials=TRIALS
    output: **tables("{dataset}/chunks/{chunk}", "trials")
    log: "results/logs/{dataset}/chunks/{chunk}/chunk.log"
    wildcard_constraints: chunk=r"\d+"
    params: **job("humansearch.study.datasets.steps.chunk", chunk=lambda w: w.chunk, chunks=lambda w: scope(w).entry.chunks)


use rule _light as gather with:
    input: unpack(lambda w: scope(w).chunks(f"{w.table}.csv"))
    output: whole="results/{dataset}/{table}.csv"
    log: "results/logs/{dataset}/gather/{table}.log"
    wildcard_constraints:
        dataset=any_of(study.datasets(lambda each: each.chunks > 1)),
        table=r"(?:fits|crossval)/[^/]+|intervals|regressors|bandits/(?:values|people)",
    params: **job("humansearch.study.datasets.steps.gather")


ruleorder: gather > fit
ruleorder: gather > crossval
ruleorder: gather > lab_people
ruleorder: gather > bandit_values
