from humansearch.study.pooling.wiring import GRID_STRETCH, Pooling, pool_setup, usual_sampling

HIERARCHICAL, POOLED = settings.hierarchical, "{dataset}/hierarchical"
RECOVERED = HIERARCHICAL.recovery.model


rule hierarchical:
    """Models pooled over people, on each of hierarchical.datasets."""
    input: study.files_of("hierarchical")


use rule _jax as pool with:
    input: unpack(lambda w: scope(w).observed())
    output: posterior="results/{dataset}/hierarchical/{pooled}.nc"
    log: "results/logs/{dataset}/pool_{pooled}.log"
    # The long jobs go first, so that no core waits for one at the end.
    priority: 1
    params: **job("humansearch.study.pooling.steps.pool", **pooled_model(lambda w: w.pooled), sampling=lambda w: pooling(w).sampling(w.pooled))


use rule _jax as pool_held_out with:
    input: unpack(lambda w: scope(w).observed())
    output: folds="results/{dataset}/hierarchical/held_out/{pooled}.csv"
    log: "results/logs/{dataset}/pool_held_out_{pooled}.log"
    params: **job("humansearch.study.pooling.steps.held_out", **pooled_model(lambda w: w.pooled))


use rule _light as pool_estimates with:
    input: unpack(lambda w: pooling(w).files("posteriors", "{}.nc", pooling(w).plan.fit))
    output: **tables(POOLED, "population", "people", "diagnostics", "distance")
    log: "results/logs/{dataset}/pool_estimates.log"
    params: **job("humansearch.study.pooling.steps.estimates", **pooled_models(lambda plan: plan.fit))


use rule _light as pool_conclusions with:
    input:
        unpack(lambda w: pooling(w).files("held_out", "held_out/{}.csv", pooling(w).plan.cross_validate)),
        **tables(POOLED, "population", "people"),
        trials=TRIALS,
    output: **tables(POOLED, "conclusions", "held_out")
    log: "results/logs/{dataset}/pool_conclusions.log"
    params:
        **job(
            "humansearch.study.pooling.steps.conclusions",
            labels=lambda w: pooling(w).labels(pooling(w).plan.cross_validate),
            signed=[name for name, model in HIERARCHICAL.models.items() if model.signed],
            regressors=lambda w: pooling(w).plan.regressors,
            length_scales=lambda w: scope(w).entry.true_length_scales,
        )


use rule _jax as pool_checks with:
    input: unpack(lambda w: pooling(w).files("posteriors", "{}.nc", pooling(w).plan.predict)), trials=TRIALS, grids=GRIDS
    output: **tables(POOLED, "checks")
    log: "results/logs/{dataset}/pool_checks.log"
    params: **job("humansearch.study.pooling.steps.checks", **pooled_models(lambda plan: plan.predict), world=world, draws=HIERARCHICAL.predictive_draws)


use rule _jax as pool_recovery with:
    input: trials=TRIALS, grids=GRIDS, posterior=f"results/{POOLED}/{RECOVERED}.nc"
    output: **tables(POOLED, "recovery_people", "recovery")
    log: "results/logs/{dataset}/pool_recovery.log"
    params:
        **job(
            "humansearch.study.pooling.steps.recovery",
            **pooled_model(lambda w: RECOVERED),
            sampling=lambda w: usual_sampling(settings, pooling(w).nuts(RECOVERED)),
            world=world,
            recovery=HIERARCHICAL.recovery,
        )


use rule _jax as bandit_pool with:
    input: unpack(lambda w: scope(w).observed(*pooled_bandits(w)))
    output: **tables("{dataset}/bandits", "population", "pooled_people", "pooled_groups")
    log: "results/logs/{dataset}/bandit_pool.log"
    params:
        **job(
            "humansearch.study.bandits.steps.pool",
            setups=lambda w: scope(w).setups(pooled_bandits(w)),
            labels=lambda w: settings.labels(pooled_bandits(w)),
            pooling=lambda w: lab(w).pooling,
            sampling=usual_sampling(settings),
        )
