wildcard_constraints:
    **study.wildcard_patterns(),


rule fetch:
    """Copy or download one public file, and verify it."""
    localrule: True
    output:
        raw="resources/raw/{file}",
    log:
        "results/logs/fetch/{file}.log",
    params:
        **job(
            "datasets.fetch",
            lambda w: study.sources.fetch_settings(w.file),
            untracked=lambda w: study.sources.whereabouts(w.file),
        ),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule trials:
    """A dataset's validated trial table, and who was left out of it."""
    input:
        raw=lambda w: study.sources.raw_path(study.dataset(w.dataset)["source"]),
    output:
        trials="results/{dataset}/trials.csv",
        exclusions="results/{dataset}/exclusions.csv",
    log:
        "results/logs/{dataset}/trials.log",
    wildcard_constraints:
        dataset=study.datasets_pattern(PUBLIC),
    params:
        **job("datasets.trials", lambda w: study.trial_settings(w.dataset)),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule grids:
    """Each round's reward grid: the published one that fits it, or a stand-in."""
    input:
        unpack(lambda w: study.grid_inputs(w.dataset)),
        trials="results/{dataset}/trials.csv",
    output:
        grids="results/{dataset}/grids.csv",
    log:
        "results/logs/{dataset}/grids.log",
    wildcard_constraints:
        dataset=study.datasets_pattern(PUBLIC, OWN_FILE),
    params:
        **job("datasets.grids", lambda w: study.grid_settings(w.dataset)),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule cohort:
    """Simulated participants of the thesis's four types, and their grids."""
    output:
        trials="results/{dataset}/trials.csv",
        grids="results/{dataset}/grids.csv",
        exclusions="results/{dataset}/exclusions.csv",
        truth="results/{dataset}/truth.csv",
    log:
        "results/logs/{dataset}/cohort.log",
    wildcard_constraints:
        dataset=study.datasets_pattern(SIMULATED),
    params:
        **job("strategies.cohort", lambda w: plan(w).cohort_settings()),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
