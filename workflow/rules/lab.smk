from humansearch.pipeline.code import digest


rule lab:
    """A report for each dataset that is a file of your own."""
    input: OWN_REPORTS


use rule _light as own_trials with:
    input: raw=lambda w: scope(w).entry.own_file.path
    output: **tables("{dataset}", "trials", "exclusions", "missed", "warnings")
    log: "results/logs/{dataset}/own_trials.log"
    wildcard_constraints: dataset=study.pattern(OWN_FILE)
    params:
        **job(
            "lab.trials",
            sample=lambda w: scope(w).entry.sample,
            digest=lambda w: digest(scope(w).entry.own_file.path),
            fewest_tiles=STRATEGIES.fewest_tiles,
        )


use rule _light as own_features with:
    input: raw=lambda w: scope(w).entry.own_file.tiles, trials=TRIALS
    output: **tables("{dataset}", "features")
    log: "results/logs/{dataset}/own_features.log"
    params: **job("lab.features", sample=lambda w: scope(w).entry.sample, digest=lambda w: digest(scope(w).entry.own_file.tiles))


use rule _heavy as lab_people with:
    input:
        unpack(lambda w: scope(w).observed(lab(w).models[0])),
        fits=lambda w: scope(w).table("fits", lab(w).models[0]),
    output: **tables("{scope}", "intervals", "regressors")
    log: "results/logs/{scope}/lab_people.log"
    wildcard_constraints: scope=study.pattern(OWN_FILE) + r"(?:/chunks/\d+)?"
    params: **job("lab.people", setup=lambda w: scope(w).setup(lab(w).models[0]))


use rule _heavy as lab_recovery with:
    input: unpack(lambda w: scope(w).observed() | scope(w).model_tables(lab(w).models))
    output: **tables("{dataset}/recovery", "parameters", "models")
    log: "results/logs/{dataset}/lab_recovery.log"
    params: **job("lab.recovery", setups=lambda w: scope(w).setups(lab(w).models), world=world, people=settings.lab.recovery_people)


use rule _heavy as lab_clusters with:
    input: fits=GENERAL_FITS
    output: **tables("{dataset}/types", "centres", "members")
    log: "results/logs/{dataset}/lab_clusters.log"
    params: **job("lab.clusters", clusters=settings.clusters, fewest=settings.lab.fewest_for_clusters, seed=settings.seed)


use rule _light as lab_report with:
    input: unpack(lambda w: lab(w).report_inputs()), **tables("{dataset}", "regressors"), **templates("lab"), style=STYLE
    output: page="results/{dataset}/report.html"
    log: "results/logs/{dataset}/lab_report.log"
    params:
        **job(
            "lab.report",
            dataset=lambda w: scope(w).entry,
            labels=lambda w: lab(w).labels,
            setup=lambda w: scope(w).setup(lab(w).models[0]),
            pooling=lambda w: pooling(w).plan,
            priors=lambda w: pool_setup(settings, scope(w).entry.is_bandit).priors,
            planning=BANDITS.planning,
            folds=BANDITS.folds,
            clusters=settings.clusters,
            lab=settings.lab,
            seed=settings.seed,
        )
