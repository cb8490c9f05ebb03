from humansearch.lab.report.wiring import READ


rule lab:
    """A report for each dataset that is a file of your own."""
    input: OWN_REPORTS


use rule _light as own_trials with:
    output: **tables("{dataset}", *READ)
    log: "results/logs/{dataset}/own_trials.log"
    wildcard_constraints: dataset=study.pattern(USER_FILE)
    params: **already_read(*READ)


use rule _light as own_features with:
    output: **tables("{dataset}", "features")
    log: "results/logs/{dataset}/own_features.log"
    params: **already_read("features")


use rule _light as own_games with:
    output: **tables("{dataset}", "games")
    log: "results/logs/{dataset}/own_games.log"
    params: **already_read("games")


use rule _jax as lab_people with:
    input:
        unpack(lambda w: scope(w).observed(lab(w).models[0])),
        fits=lambda w: scope(w).table("fits", lab(w).models[0]),
    output: **tables("{scope}", "intervals", "regressors")
    log: "results/logs/{scope}/lab_people.log"
    wildcard_constraints: scope=study.pattern(USER_FILE) + r"(?:/chunks/\d+)?"
    params: **job("humansearch.lab.report.steps.people", setup=lambda w: scope(w).setup(lab(w).models[0]))


use rule _jax as lab_recovery with:
    input: unpack(lambda w: scope(w).observed() | lab(w).games() | scope(w).model_tables(lab(w).models))
    output: **tables("{dataset}/recovery", "parameters", "models", "agents")
    log: "results/logs/{dataset}/lab_recovery.log"
    priority: 1
    params: **job("humansearch.lab.report.steps.recovery", setups=lambda w: scope(w).setups(lab(w).models), world=world, people=settings.lab.recovery_people)


use rule _light as lab_contrasts with:
    input: unpack(lambda w: scope(w).model_tables(lab(w).models, lab(w).models)), trials=TRIALS
    output: **tables("{dataset}", "contrasts")
    log: "results/logs/{dataset}/lab_contrasts.log"
    params: **job("humansearch.lab.report.steps.contrasts", setups=lambda w: scope(w).setups(lab(w).models))


use rule _heavy as lab_clusters with:
    input: fits=GENERAL_FITS
    output: **tables("{dataset}/types", "centres", "members")
    log: "results/logs/{dataset}/lab_clusters.log"
    params: **job("humansearch.lab.report.steps.clusters", clusters=settings.clusters, fewest=settings.lab.fewest_for_clusters, seed=settings.seed)


# Nothing else is left to run by then, so two jobs share the drawing.
DRAWN = {f"drawn.{share}": f"results/{{dataset}}/drawn/{share}" for share in (1, 2)}


use rule _light as lab_figures with:
    input: unpack(lambda w: lab(w).report_inputs()), style=STYLE
    output: drawn=directory("results/{dataset}/drawn/{share}")
    log: "results/logs/{dataset}/lab_figures_{share}.log"
    wildcard_constraints: dataset=study.pattern(USER_FILE), share=r"\d"
    params:
        **job(
            "humansearch.lab.report.steps.figures",
            labels=lambda w: lab(w).labels,
            setup=lambda w: scope(w).setup(lab(w).models[0]),
            bandit=lambda w: scope(w).entry.is_bandit,
            share=lambda w: int(w.share),
            shares=len(DRAWN),
        )


use rule _light as lab_report with:
    input: unpack(lambda w: lab(w).report_inputs()), **DRAWN, **tables("{dataset}", "regressors"), **templates("lab"), style=STYLE
    output: page="results/{dataset}/report.html", figures=directory("results/{dataset}/figures"), **tables("{dataset}", "checks")
    log: "results/logs/{dataset}/lab_report.log"
    wildcard_constraints: dataset=study.pattern(USER_FILE)
    params:
        **job(
            "humansearch.lab.report.steps.report",
            dataset=lambda w: scope(w).entry,
            labels=lambda w: lab(w).labels,
            left_out=lambda w: lab(w).left_out,
            setups=lambda w: scope(w).setups(lab(w).models),
            pooling=lambda w: lab(w).pooling,
            folds=lambda w: lab(w).folds,
            clusters=settings.clusters,
            lab=settings.lab,
            seed=settings.seed,
        )
