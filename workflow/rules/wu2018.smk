from operator import not_

from humansearch.study.wu2018.what_if.wiring import WhatIf, chosen
from humansearch.study.wu2018.wiring import LOCALITY_FITS, LOCALITY_FOLDS, cluster_tables, clusters_of, folds_by_reading, refits

SAMPLE = scope("wu2018")
DETAILS = str(ROOT / "resources/chapter5_details.yaml")
VARIANTS = settings.sensitivity.variants
REFITS = VARIANTS + settings.sensitivity.probes
CONTRASTED = ["general_free_scale", "gp_ucb_local"]
CONTESTANTS = [*CONTRASTED, "general"]


rule wu2018:
    """Chapter 5 of the thesis: its verdicts and figures."""
    input: study.files_of("wu2018")


use rule _jax as predictions with:
    input:
        each("fits", "results/{dataset}/fits/{model}.csv", model=CONTRASTED),
        each("crossval", "results/{dataset}/crossval/{model}.csv", model=CONTRASTED),
        trials="results/{dataset}/trials.csv",
    output: predictions="results/{dataset}/predictions.csv"
    log: "results/logs/{dataset}/predictions.log"
    params: **job("humansearch.study.wu2018.steps.predictions", setups=this.setups(CONTRASTED))


# A variant that leaves a model alone reuses its tables, so these rules look their paths up.
use rule _heavy as clusters with:
    input: looked_up(fits=this.table("fits", settings.clusters.model))
    output: **tables("{scope}/clusters", "ranks", "members", "centres")
    log: "results/logs/{scope}/clusters.log"
    params: **job("humansearch.study.wu2018.steps.clusters", clusters=per_job(clusters_of, this), seed=settings.seed)


use rule _light as measures with:
    input:
        looked_up(this.model_tables(this.entry.fit, this.entry.cross_validate)),
        looked_up(per_job(cluster_tables, this), people=this.main.path("people.csv")),
        published=DETAILS,
    output: measures="results/{scope}/measures.csv"
    log: "results/logs/{scope}/measures.log"
    params:
        **job(
            "humansearch.study.wu2018.steps.measures",
            seed=settings.seed,
            resamples=settings.bootstrap_resamples,
            compare_by_aic=this.entry.compare_by_aic,
            clustered=settings.clusters.model,
            other_scalings=per_job(not_, this.variant),
            points=this.points(),
        )


use rule _heavy as illustrations with:
    output: grids="results/illustrations/example_grids.csv", curves="results/illustrations/gp_curves.csv"
    log: "results/logs/illustrations.log"
    params: **job("humansearch.study.wu2018.steps.illustrations", world=SAMPLE.world(), noise_variance=settings.gp.noise_variance)


use rule _jax as locality with:
    input: looked_up(this.model_tables(LOCALITY_FITS, LOCALITY_FOLDS), trials=this.trials)
    output: measures="results/{scope}/locality/measures.csv"
    log: "results/logs/{scope}/locality.log"
    params: **job("humansearch.study.wu2018.steps.locality", setups=this.setups(LOCALITY_FITS))


use rule _jax as raw_slopes with:
    input: trials="results/wu2018/trials.csv", rival="results/wu2018/crossval/gp_ucb_local.csv", published=DETAILS
    output: measures="results/wu2018/raw_slopes/measures.csv"
    log: "results/logs/wu2018/raw_slopes.log"
    params: **job("humansearch.study.wu2018.steps.raw_slopes", setups=per_job(SAMPLE.setups, ["general_free_scale", "general"]))


use rule _light as sensitivity with:
    input:
        each("measures", "results/{scope}/measures.csv", scope=SAMPLE.labels(VARIANTS)),
        claims=str(ROOT / "resources/claims/collignon2019_chapter5.yaml"),
        designs=DESIGNS,
    output: **tables("sensitivity", "verdicts", "measures")
    log: "results/logs/sensitivity.log"
    params: **job("humansearch.study.wu2018.steps.sensitivity", dataset="wu2018", labels=SAMPLE.labels(VARIANTS), subsampled=study.subsampled)


use rule _jax as diagnose with:
    input:
        each("fits", "results/wu2018/fits/{model}.csv", model=CONTESTANTS),
        looked_up(per_job(folds_by_reading, SAMPLE, CONTESTANTS)),
        looked_up(per_job(refits, SAMPLE, REFITS)),
        trials="results/wu2018/trials.csv",
        published=DETAILS,
    output: **tables("diagnosis", "reward_weight", "published_weights", "held_out", "rank_tests")
    log: "results/logs/diagnose.log"
    params:
        **job(
            "humansearch.study.wu2018.steps.diagnose",
            setup=per_job(SAMPLE.setup, "general"),
            labels=SAMPLE.labels(REFITS),
            points=SAMPLE.points(),
        )


CHAPTER_5_MEASURES = [path for file in study.claims.values() if file.target == "wu2018" for path in file.measures.values()]
tried = per_job(WhatIf, settings, wildcard.variant, CHAPTER_5_MEASURES)


use rule _light as judge_what_if with:
    input:
        looked_up(tried.measures),
        each("claims", str(ROOT / "resources/claims/{name}.yaml"), name=study.claims),
        designs=DESIGNS,
    output: table="results/what_if/{variant}.csv", summary="results/what_if/{variant}.txt"
    log: "results/logs/what_if/{variant}.log"
    params:
        **job(
            "humansearch.study.wu2018.steps.judge_what_if",
            title=tried.title,
            untouched=tried.untouched,
            subsampled=study.subsampled,
            small=settings.small,
        )


# It has no outputs, so that it answers each time it is asked.
use rule _light as what_if with:
    localrule: True
    input: each("summaries", "results/what_if/{name}.txt", name=per_job(chosen, settings))
    log: "results/logs/what_if.log"
    params: **job("humansearch.study.wu2018.steps.what_if")
