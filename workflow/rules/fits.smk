# A scope is DATASET, DATASET/chunks/N, or DATASET/variants/VARIANT for the same data under other settings.
from humansearch.pipeline.lab import Lab


def lab(wildcards):
    return Lab(scope(wildcards))


def setup(wildcards):
    return scope(wildcards).setup(wildcards.model)


use rule _heavy as fit with:
    input: unpack(lambda w: scope(w).observed(w.model))
    output: fits="results/{scope}/fits/{model}.csv"
    log: "results/logs/{scope}/fit_{model}.log"
    params: **job("fits.fit", setup=setup)


use rule fit as crossval with:
    output: folds="results/{scope}/crossval/{model}.csv"
    log: "results/logs/{scope}/crossval_{model}.log"
    params:
        **job(
            "fits.crossval",
            setup=setup,
            scheme=lambda w: settings.bandits.folds if scope(w).entry.is_bandit else "each",
            within=lambda w: scope(w).entry.cross_validate_within,
        )


use rule _heavy as lab_last_round with:
    # It runs the code that the fit compiles, so it waits for that rather than compile it too.
    input: unpack(lambda w: scope(w).observed(w.model)), after=lambda w: scope(w).table("fits", w.model)
    output: folds="results/{scope}/last_round/{model}.csv"
    log: "results/logs/{scope}/last_round_{model}.log"
    params: **job("fits.crossval", setup=setup, scheme="last", within=[])


use rule _light as lab_selection with:
    input: unpack(lambda w: lab(w).selection_inputs())
    output: **tables("{dataset}", "selection")
    log: "results/logs/{dataset}/lab_selection.log"
    params: **job("fits.selection", labels=lambda w: lab(w).labels)


use rule lab_selection as bandit_selection with:
    output: **tables("{dataset}/bandits", "selection")
    log: "results/logs/{dataset}/bandit_selection.log"
