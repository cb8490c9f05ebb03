# A scope is DATASET, DATASET/chunks/N, or DATASET/variants/VARIANT for the same data under other settings.


use rule _jax as fit with:
    input: unpack(lambda w: scope(w).observed(w.model))
    output: fits="results/{scope}/fits/{model}.csv"
    log: "results/logs/{scope}/fit_{model}.log"
    # Long jobs wait for the fits.
    priority: 1
    params: **job("humansearch.study.fits.steps.fit", setup=setup)


# On a user's data it runs the code that the fit compiles, so it waits for that. In the study, whose
# variants share their compiled code, dropping the held-out round saves more.
use rule _jax as crossval with:
    input: unpack(lambda w: scope(w).observed(w.model) | scope(w).model_tables([w.model] * bool(scope(w).entry.file)))
    output: folds="results/{scope}/crossval/{model}.csv"
    log: "results/logs/{scope}/crossval_{model}.log"
    params:
        **job(
            "humansearch.study.fits.steps.crossval",
            setup=setup,
            scheme=lambda w: lab(w).folds,
            within=lambda w: scope(w).entry.cross_validate_within,
            apart=lambda w: not (scope(w).entry.file or scope(w).entry.is_bandit),
        )


use rule _light as lab_last_round with:
    input: folds="results/{scope}/crossval/{model}.csv"
    output: folds="results/{scope}/last_round/{model}.csv"
    log: "results/logs/{scope}/last_round_{model}.log"
    params: **job("humansearch.study.fits.steps.last_fold")


use rule _light as lab_selection with:
    input: unpack(lambda w: lab(w).selection_inputs())
    output: **tables("{dataset}", "selection")
    log: "results/logs/{dataset}/lab_selection.log"
    params: **job("humansearch.study.fits.steps.selection", labels=lambda w: lab(w).labels)


use rule lab_selection as bandit_selection with:
    output: **tables("{dataset}/bandits", "selection")
    log: "results/logs/{dataset}/bandit_selection.log"
