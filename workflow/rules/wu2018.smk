CHAPTER_5 = "collignon2019_chapter5"
SAMPLE = study.scope("wu2018")
VARIANTS = config["sensitivity"]["variants"]
WU_MODELS = ["gp_ucb", "gp_ucb_local"]
REFITS = VARIANTS + config["sensitivity"]["probes"]


rule wu2018:
    """Chapter 5 of the thesis: its verdicts and figures."""
    input:
        study.files_of("wu2018"),


rule illustrations:
    """Simulated reward grids, and a GP's predictions on a line."""
    output:
        grids="results/illustrations/example_grids.csv",
        curves="results/illustrations/gp_curves.csv",
    log:
        "results/logs/illustrations.log",
    params:
        **job("wu2018.illustrations", lambda w: SAMPLE.world() | {"noise_variance": config["gp"]["noise_variance"]}),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule locality:
    """How near to the last tile Wu et al.'s models predict, and what their bonus adds."""
    input:
        trials=SAMPLE.trials,
        **SAMPLE.model_tables(WU_MODELS, ["gp_ucb_local", "gp_mean_local"]),
    output:
        measures=SAMPLE.path("locality/measures.csv"),
    log:
        "results/logs/wu2018/locality.log",
    params:
        **job("wu2018.locality", lambda w: SAMPLE.settings_of(WU_MODELS)),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule sensitivity:
    """The verdicts again, under each variant's settings."""
    input:
        claims=study.claims.path(CHAPTER_5),
        designs=DESIGNS,
        **{f"measures.{s.name}": s.path("measures.csv") for s in SAMPLE.with_variants(VARIANTS)},
    output:
        verdicts="results/sensitivity/verdicts.csv",
        measures="results/sensitivity/measures.csv",
    log:
        "results/logs/sensitivity.log",
    params:
        **job(
            "wu2018.sensitivity",
            lambda w: {
                "dataset": SAMPLE.name,
                "labels": SAMPLE.labels(VARIANTS),
                "subsampled": study.subsampled(),
            },
        ),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule diagnose:
    """Candidate reasons for the claims that did not replicate."""
    input:
        trials=SAMPLE.trials,
        published=CHAPTER_5_DETAILS,
        **SAMPLE.model_tables(CONTRASTED + ["general"], CONTRASTED + ["general"]),
        **{
            f"folds.{s.name} {model}": s.table("crossval", model)
            for s in SAMPLE.with_variants(SAMPLE.readings())
            for model in CONTRASTED + ["general"]
        },
        **{f"refits.{s.name}": s.table("fits", "general") for s in SAMPLE.with_variants(REFITS)},
    output:
        weights="results/diagnosis/reward_weight.csv",
        published_weights="results/diagnosis/published_weights.csv",
        held_out="results/diagnosis/held_out.csv",
        rank_tests="results/diagnosis/rank_tests.csv",
    log:
        "results/logs/diagnose.log",
    params:
        **job(
            "wu2018.diagnose",
            lambda w: SAMPLE.fit_settings("general")
            | {"labels": SAMPLE.labels(REFITS), "points": SAMPLE.points()},
        ),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN
