from humansearch.pipeline.pooling import ESTIMATE_TABLES

RECOVERED = config["hierarchical"]["recovery"]["model"]


rule hierarchical:
    """The general model pooled over people, on each of hierarchical.datasets."""
    input:
        study.files_of("hierarchical"),


rule pool:
    """One hierarchical model, by NUTS or by the approximation, as a file for ArviZ."""
    input:
        unpack(lambda w: study.scope(w.dataset).observed()),
    output:
        posterior="results/{dataset}/hierarchical/{pooled}.nc",
    log:
        "results/logs/{dataset}/pool_{pooled}.log",
    # The long jobs go first, so that no core waits for one at the end.
    priority: 1
    params:
        **job("pooling.pool", lambda w: pooling(w).fit_settings(w.pooled)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule pool_held_out:
    """Each round predicted from the others, pooled and unpooled."""
    input:
        unpack(lambda w: study.scope(w.dataset).observed()),
    output:
        folds="results/{dataset}/hierarchical/held_out/{pooled}.csv",
    log:
        "results/logs/{dataset}/pool_held_out_{pooled}.log",
    params:
        **job("pooling.held_out", lambda w: pooling(w).model_settings(w.pooled)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule pool_estimates:
    """A dataset's pooled fits as tidy tables, with their diagnostics."""
    input:
        unpack(lambda w: pooling(w).posteriors("fit")),
    output:
        **{name: f"results/{{dataset}}/hierarchical/{name}.csv" for name in ESTIMATE_TABLES},
    log:
        "results/logs/{dataset}/pool_estimates.log",
    params:
        **job("pooling.estimates", lambda w: pooling(w).described("fit")),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule pool_conclusions:
    """What pooling changes, in words."""
    input:
        unpack(lambda w: pooling(w).held_out()),
        trials="results/{dataset}/trials.csv",
        population="results/{dataset}/hierarchical/population.csv",
        people="results/{dataset}/hierarchical/people.csv",
    output:
        conclusions="results/{dataset}/hierarchical/conclusions.csv",
        held_out="results/{dataset}/hierarchical/held_out.csv",
    log:
        "results/logs/{dataset}/pool_conclusions.log",
    params:
        **job("pooling.conclusions", lambda w: pooling(w).conclusion_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule pool_checks:
    """The behaviour of agents drawn from the prior and from the posterior."""
    input:
        unpack(lambda w: pooling(w).posteriors("predict")),
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
    output:
        checks="results/{dataset}/hierarchical/checks.csv",
    log:
        "results/logs/{dataset}/pool_checks.log",
    params:
        **job("pooling.checks", lambda w: pooling(w).check_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule pool_recovery:
    """New people from a fitted population play the dataset's rounds, and are fitted both ways."""
    input:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        posterior=f"results/{{dataset}}/hierarchical/{RECOVERED}.nc",
    output:
        people="results/{dataset}/hierarchical/recovery_people.csv",
        summary="results/{dataset}/hierarchical/recovery.csv",
    log:
        "results/logs/{dataset}/pool_recovery.log",
    params:
        **job("pooling.recovery", lambda w: pooling(w).recovery_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
