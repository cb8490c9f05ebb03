SAMPLE = scope("wu2018")
DETAILS = str(ROOT / "resources/chapter5_details.yaml")
VARIANTS = settings.sensitivity.variants
REFITS = VARIANTS + settings.sensitivity.probes
WU_MODELS, CONTRASTED = ["gp_ucb", "gp_ucb_local"], ["general_free_scale", "gp_ucb_local"]
CONTESTANTS, CLUSTERED = [*CONTRASTED, "general"], settings.clusters.model
RESAMPLING = {"seed": settings.seed, "resamples": settings.bootstrap_resamples}


rule wu2018:
    """Chapter 5 of the thesis: its verdicts and figures."""
    input: study.files_of("wu2018")


use rule _jax as predictions with:
    input: unpack(lambda w: scope(w).model_tables(CONTRASTED, CONTRASTED)), trials=TRIALS
    output: **tables("{dataset}", "predictions")
    log: "results/logs/{dataset}/predictions.log"
    params: **job("humansearch.study.wu2018.steps.predictions", setups=lambda w: scope(w).setups(CONTRASTED))


use rule _heavy as clusters with:
    input: fits=lambda w: scope(w).table("fits", CLUSTERED)
    output: **tables("{scope}/clusters", "ranks", "members", "centres")
    log: "results/logs/{scope}/clusters.log"
    params:
        **job(
            "humansearch.study.wu2018.steps.clusters",
            clusters=lambda w: settings.clusters.changed({"other_floors": []} if scope(w).variant else {}),
            seed=settings.seed,
        )


use rule _light as measures with:
    input: unpack(measured), published=DETAILS
    output: **tables("{scope}", "measures")
    log: "results/logs/{scope}/measures.log"
    params:
        **job(
            "humansearch.study.wu2018.steps.measures",
            **RESAMPLING,
            compare_by_aic=lambda w: scope(w).entry.compare_by_aic,
            clustered=CLUSTERED,
            other_scalings=lambda w: not scope(w).variant,
            points=lambda w: scope(w).points(),
        )


use rule _heavy as illustrations with:
    output: grids="results/illustrations/example_grids.csv", curves="results/illustrations/gp_curves.csv"
    log: "results/logs/illustrations.log"
    params: **job("humansearch.study.wu2018.steps.illustrations", world=SAMPLE.world(), noise_variance=settings.gp.noise_variance)


use rule _jax as locality with:
    input: trials=SAMPLE.trials, **SAMPLE.model_tables(WU_MODELS, ["gp_ucb_local", "gp_mean_local"])
    output: **tables("wu2018/locality", "measures")
    log: "results/logs/wu2018/locality.log"
    params: **job("humansearch.study.wu2018.steps.locality", setups=lambda w: SAMPLE.setups(WU_MODELS))


use rule _jax as raw_slopes with:
    input: trials=SAMPLE.trials, published=DETAILS, rival=SAMPLE.path("crossval/gp_ucb_local.csv")
    output: **tables("wu2018/raw_slopes", "measures")
    log: "results/logs/wu2018/raw_slopes.log"
    params: **job("humansearch.study.wu2018.steps.raw_slopes", setups=lambda w: SAMPLE.setups(["general_free_scale", "general"]))


use rule _light as sensitivity with:
    input:
        claims=study.claims.path("collignon2019_chapter5"),
        designs=DESIGNS,
        **{f"measures.{each.name}": each.path("measures.csv") for each in SAMPLE.with_variants(VARIANTS)},
    output: **tables("sensitivity", "verdicts", "measures")
    log: "results/logs/sensitivity.log"
    params:
        **job("humansearch.study.wu2018.steps.sensitivity", dataset=SAMPLE.name, labels=SAMPLE.labels(VARIANTS), subsampled=study.subsampled())


use rule _jax as diagnose with:
    input: unpack(diagnosed), trials=SAMPLE.trials, published=DETAILS
    output: **tables("diagnosis", "reward_weight", "published_weights", "held_out", "rank_tests")
    log: "results/logs/diagnose.log"
    params:
        **job("humansearch.study.wu2018.steps.diagnose", setup=lambda w: SAMPLE.setup("general"), labels=SAMPLE.labels(REFITS), points=SAMPLE.points())
