# A scope is DATASET, or DATASET/variants/VARIANT for the same data under other settings.

CONTRASTED = ["general_free_scale", "gp_ucb_local"]


rule fit:
    """One model, fitted to all of each person's rounds."""
    input:
        unpack(lambda w: study.scope(w.scope).observed()),
    output:
        fits="results/{scope}/fits/{model}.csv",
    log:
        "results/logs/{scope}/fit_{model}.log",
    params:
        **job("fits.fit", lambda w: study.scope(w.scope).fit_settings(w.model)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule crossval:
    """One model, with each round predicted from the person's other rounds."""
    input:
        unpack(lambda w: study.scope(w.scope).observed()),
    output:
        folds="results/{scope}/crossval/{model}.csv",
    log:
        "results/logs/{scope}/crossval_{model}.log",
    params:
        **job("fits.crossval", lambda w: study.scope(w.scope).crossval_settings(w.model)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule predictions:
    """Two models' choice probabilities, for a person whom each predicts better."""
    input:
        unpack(lambda w: study.scope(w.dataset).model_tables(CONTRASTED, CONTRASTED)),
        trials="results/{dataset}/trials.csv",
    output:
        predictions="results/{dataset}/predictions.csv",
    log:
        "results/logs/{dataset}/predictions.log",
    params:
        **job("wu2018.predictions", lambda w: study.scope(w.dataset).settings_of(CONTRASTED)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
