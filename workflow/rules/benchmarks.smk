TIMED = settings.benchmarks
TIMED_PEOPLE, TIMED_FOLDS, TIMED_COHORT = map(scope, (TIMED.dataset, TIMED.crossval_dataset, TIMED.cohort))
# What each case runs on, and with which model.
ON_PEOPLE = dict.fromkeys(["gp_prefixes", "general_fit", "general_fit_lbfgs"], (TIMED_PEOPLE, "general"))
ON_PEOPLE["gp_ucb_crossval"] = (TIMED_FOLDS, "gp_ucb")
ON_COHORT = ["simulate", "integrated_gp", "scaling"]
# The second holds the weights at or above zero, as `pooled` does. Its baseline is slow, so it runs only on request.
ON_POOL = {"hierarchical": {}, "hierarchical_floored": {"signed_weights": False}}
CASES = [*ON_PEOPLE, *ON_COHORT, "hierarchical", "particle_filter", "structure_planner"]


use rule _heavy as benchmarks with:
    input:
        **{f"cases.{case}": f"results/benchmarks/{case}.csv" for case in CASES},
        **tables("benchmarks", "calibration"),
        published_optima=lambda w: study.if_comparable("results/benchmarks/published_optima.csv"),
    output: table="results/benchmarks.csv"
    log: "results/logs/benchmarks.log"
    params: **job("benchmarks.steps.table")


use rule _heavy as _alone with:
    # So that no other job disturbs a timing. On a cluster there is no total, and Slurm reserves one.
    threads: internals.total_cores(workflow) or 1


use rule _alone as time_case with:
    input: trials=lambda w: ON_PEOPLE[w.case][0].trials
    output: timing="results/benchmarks/{case}.csv"
    log: "results/logs/time_{case}.log"
    wildcard_constraints: case=any_of(ON_PEOPLE)
    params:
        **job(
            "benchmarks.steps.time_case",
            case=lambda w: w.case,
            setup=lambda w: ON_PEOPLE[w.case][0].setup(ON_PEOPLE[w.case][1]),
            within=TIMED_FOLDS.entry.cross_validate_within,
            timed=TIMED,
            seed=settings.seed,
        )


use rule _alone as time_cohort with:
    input: **tables(TIMED.cohort, "trials", "truth")
    output: timing="results/benchmarks/{case}.csv"
    log: "results/logs/time_{case}.log"
    wildcard_constraints: case=any_of(ON_COHORT)
    params: **job("benchmarks.steps.time_cohort", case=lambda w: w.case, setup=lambda w: TIMED_COHORT.setup("general"), world=TIMED_COHORT.world(), config=settings)


use rule _alone as time_pooling with:
    input: trials=TIMED_PEOPLE.trials
    output: timing="results/benchmarks/{case}.csv"
    log: "results/logs/time_{case}.log"
    wildcard_constraints: case=any_of(ON_POOL)
    params:
        **job(
            "benchmarks.steps.time_pooling",
            case=lambda w: w.case,
            setup=lambda w: Pooling(TIMED_PEOPLE).setup(TIMED.pooled_model, **ON_POOL[w.case]),
            pooling=Pooling(TIMED_PEOPLE).pooling(TIMED.pooled_model),
            nuts=Pooling(TIMED_PEOPLE).nuts(TIMED.pooled_model),
            draws=TIMED.pooled_draws,
        )


use rule _alone as time_filter with:
    output: timing="results/benchmarks/particle_filter.csv"
    log: "results/logs/time_particle_filter.log"
    params:
        **job(
            "benchmarks.steps.time_filter",
            world=filter_world(settings),
            model=FILTERS.filter(TIMED.filter, {"forgetting": 1, "recount": False, "recall": 0}),
            repeats=TIMED.repeats,
        )


use rule _alone as time_planner with:
    input: **tables(TIMED.bandit_dataset, "trials")
    output: timing="results/benchmarks/structure_planner.csv"
    log: "results/logs/time_structure_planner.log"
    params: **job("benchmarks.steps.time_planner", planning=BANDITS.planning, sample=TIMED.planner_sample, seed=settings.seed)


use rule _heavy as calibration with:
    input: **tables(TIMED.cohort, "trials", "grids")
    output: **tables("benchmarks", "calibration", "calibration_ranks")
    log: "results/logs/calibration.log"
    params:
        **job(
            "benchmarks.steps.calibration",
            setup=lambda w: Pooling(TIMED_COHORT).setup(RECOVERED),
            pooling=pool_setup(settings, bandit=False),
            nuts=HIERARCHICAL.nuts,
            world=TIMED_COHORT.world(),
            sizes=TIMED.calibration,
        )


use rule _heavy as published_optima with:
    input:
        published=str(sources.mirror / TIMED.published_fits),
        trials=TIMED_FOLDS.trials,
        **TIMED_FOLDS.model_tables([], WU_MODELS),
    output: **tables("benchmarks", "published_optima", "published_folds")
    log: "results/logs/published_optima.log"
    params: **job("benchmarks.steps.published_optima", setups=lambda w: TIMED_FOLDS.setups(WU_MODELS))
