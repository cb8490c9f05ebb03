from humansearch.pipeline.strategies import TYPE_TABLES

STRATEGIES = config["strategies"]


rule strategies:
    """Chapters 2 to 4 of the thesis, on each of strategies.datasets: verdicts and figures."""
    input:
        study.files_of("strategies"),


rule search:
    """How each person searched, and whom the thesis's rules leave out."""
    input:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
    output:
        choices="results/{dataset}/strategies/choices.csv",
        people="results/{dataset}/strategies/people.csv",
        exclusions="results/{dataset}/strategies/exclusions.csv",
    log:
        "results/logs/{dataset}/search.log",
    params:
        **job(
            "strategies.search",
            lambda w: plan(w).describing() | {"fewest_tiles": STRATEGIES["fewest_tiles"]},
        ),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule last_round:
    """Every model, scored on each person's last round after a fit to the others."""
    input:
        trials="results/{dataset}/trials.csv",
        people="results/{dataset}/strategies/people.csv",
    output:
        scores="results/{dataset}/strategies/last_round.csv",
    log:
        "results/logs/{dataset}/last_round.log",
    params:
        **job("strategies.last_round", lambda w: plan(w).all_models()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule types:
    """Clusters of strategies: how many, who is in which, and how stable they are."""
    input:
        fits="results/{dataset}/fits/general.csv",
        people="results/{dataset}/strategies/people.csv",
    output:
        **{name: f"results/{{dataset}}/strategies/types/{name}.csv" for name in TYPE_TABLES},
    log:
        "results/logs/{dataset}/types.log",
    params:
        **job("strategies.types", lambda w: plan(w).type_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule strategy_measures:
    """Every statistic that a claim of chapters 2 to 4 can rest on."""
    input:
        unpack(lambda w: plan(w).measure_inputs()),
    output:
        measures="results/{dataset}/strategies/measures.csv",
        profiles="results/{dataset}/strategies/profiles.csv",
        scores="results/{dataset}/strategies/scores.csv",
        selection="results/{dataset}/strategies/selection.csv",
        cross_recovery="results/{dataset}/strategies/cross_recovery.csv",
        contrasts="results/{dataset}/strategies/contrasts.csv",
        weight_contrasts="results/{dataset}/strategies/weight_contrasts.csv",
        type_tests="results/{dataset}/strategies/type_tests.csv",
    log:
        "results/logs/{dataset}/strategy_measures.log",
    params:
        **job("strategies.measures", lambda w: plan(w).measure_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule development:
    """Children against adults, as heuristics are added to GP-UCB."""
    input:
        unpack(lambda w: plan(w).development_inputs()),
    output:
        measures="results/{dataset}/development/measures.csv",
        parameters="results/{dataset}/development/parameters.csv",
        contrasts="results/{dataset}/development/contrasts.csv",
    log:
        "results/logs/{dataset}/development.log",
    params:
        **job("strategies.development", lambda w: plan(w).development_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN
