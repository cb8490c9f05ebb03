# The parts of `strategies` in which agents play.


rule twins:
    """An agent plays each person's rounds from their fit, and is fitted in turn."""
    input:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        fits="results/{dataset}/fits/general.csv",
        people="results/{dataset}/strategies/people.csv",
    output:
        choices="results/{dataset}/strategies/twins/choices.csv",
        people="results/{dataset}/strategies/twins/people.csv",
        fits="results/{dataset}/strategies/twins/fits.csv",
    log:
        "results/logs/{dataset}/twins.log",
    params:
        **job("strategies.twins", lambda w: plan(w).general() | plan(w).describing()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule evolve_twins:
    """Some of those agents again, fitted with the thesis's own optimiser."""
    input:
        choices="results/{dataset}/strategies/twins/choices.csv",
        fits="results/{dataset}/strategies/twins/fits.csv",
    output:
        fits="results/{dataset}/strategies/twins/evolved.csv",
    log:
        "results/logs/{dataset}/evolve_twins.log",
    params:
        **job("strategies.evolve_twins", lambda w: plan(w).evolution_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule special_cases:
    """Agents of known strategy, fitted with the general model."""
    input:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
    output:
        choices="results/{dataset}/strategies/agents/choices.csv",
        fits="results/{dataset}/strategies/agents/fits.csv",
        maps="results/{dataset}/strategies/agents/maps.csv",
    log:
        "results/logs/{dataset}/special_cases.log",
    params:
        **job(
            "strategies.special_cases",
            lambda w: plan(w).general() | plan(w).describing() | config["agents"],
        ),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule model_recovery:
    """Every model is fitted to the play of every model."""
    input:
        unpack(lambda w: plan(w).fits()),
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        people="results/{dataset}/strategies/people.csv",
    output:
        recovery="results/{dataset}/strategies/model_recovery.csv",
    log:
        "results/logs/{dataset}/model_recovery.log",
    params:
        **job(
            "strategies.model_recovery",
            lambda w: plan(w).all_models() | {"people": STRATEGIES["recovery_people"]},
        ),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule null_test:
    """How many clusters are found in populations that have none."""
    input:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        fits="results/{dataset}/fits/general.csv",
        people="results/{dataset}/strategies/people.csv",
    output:
        null="results/{dataset}/strategies/null.csv",
    log:
        "results/logs/{dataset}/null_test.log",
    params:
        **job("strategies.null_test", lambda w: plan(w).null_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule method_illustrations:
    """The task, the kernels, the acquisition functions and the choice rules."""
    output:
        lines="results/illustrations/lines.csv",
        steps="results/illustrations/steps.csv",
        maps="results/illustrations/maps.csv",
    log:
        "results/logs/method_illustrations.log",
    params:
        **job("strategies.illustrations", lambda w: study.strategies("thesis_sim").cohort_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
