rule behaviour:
    """Each person's reward, step length and share of new tiles."""
    input:
        trials="results/{dataset}/trials.csv",
    output:
        people="results/{dataset}/people.csv",
    log:
        "results/logs/{dataset}/behaviour.log",
    params:
        **job(
            "datasets.behaviour",
            lambda w: config["full_explore"] | {"task": study.dataset(w.dataset)["task"]},
        ),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule clusters:
    """Gaussian mixtures over the fitted weights, with K by repeated cross-validation."""
    input:
        fits=lambda w: study.scope(w.scope).table("fits", config["clusters"]["model"]),
    output:
        ranks="results/{scope}/clusters/ranks.csv",
        members="results/{scope}/clusters/members.csv",
        centres="results/{scope}/clusters/centres.csv",
    log:
        "results/logs/{scope}/clusters.log",
    params:
        **job("wu2018.clusters", lambda w: study.scope(w.scope).cluster_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule measures:
    """Every statistic that a claim can rest on."""
    input:
        unpack(lambda w: study.scope(w.scope).measure_inputs()),
        published=CHAPTER_5_DETAILS,
    output:
        measures="results/{scope}/measures.csv",
    log:
        "results/logs/{scope}/measures.log",
    params:
        **job("wu2018.measures", lambda w: study.scope(w.scope).measure_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN
