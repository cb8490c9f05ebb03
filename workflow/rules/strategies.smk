STRATEGIES, DEVELOPMENT, MODELS = settings.strategies, settings.development, study.strategy_models()
FOLDER, TYPE_TABLES = "{dataset}/strategies", ("ranks", "members", "centres", "criteria", "stability")
PEOPLE, GENERAL_FITS = f"results/{FOLDER}/people.csv", "results/{dataset}/fits/general.csv"
DESCRIBING = {"full_explore": settings.full_explore, "goal": STRATEGIES.exploiting_goal}


rule strategies:
    """Chapters 2 to 4 of the thesis, on each of strategies.datasets: verdicts and figures."""
    input: study.files_of("strategies")


use rule _jax as cohort with:
    output: **tables("{dataset}", "trials", "grids", "exclusions", "truth")
    log: "results/logs/{dataset}/cohort.log"
    wildcard_constraints: dataset=study.pattern(SIMULATED, bandit=False)
    params:
        **job(
            "humansearch.study.strategies.steps.cohort",
            setup=lambda w: scope(w).playing(),
            world=world,
            cohort=settings.cohort,
            most=lambda w: scope(w).entry.people_per_condition,
        )


use rule _light as search with:
    input: trials=TRIALS, grids=GRIDS
    output: **tables(FOLDER, "choices", "people", "exclusions")
    log: "results/logs/{dataset}/search.log"
    params: **job("humansearch.study.strategies.steps.search", grid=lambda w: scope(w).entry.task, **DESCRIBING, fewest_tiles=STRATEGIES.fewest_tiles, screened=screened)


use rule _jax as last_round with:
    input: trials=TRIALS, people=PEOPLE
    output: **tables(FOLDER, "last_round")
    log: "results/logs/{dataset}/last_round.log"
    params: **job("humansearch.study.strategies.steps.last_round", setups=lambda w: scope(w).setups(MODELS))


use rule _heavy as types with:
    input: fits=GENERAL_FITS, people=PEOPLE
    output: **tables(f"{FOLDER}/types", *TYPE_TABLES)
    log: "results/logs/{dataset}/types.log"
    params: **job("humansearch.study.strategies.steps.types", types=STRATEGIES.clusters, seed=settings.seed)


use rule _jax as twins with:
    input: trials=TRIALS, grids=GRIDS, fits=GENERAL_FITS, people=PEOPLE
    output: **tables(f"{FOLDER}/twins", "choices", "people", "fits")
    log: "results/logs/{dataset}/twins.log"
    params: **job("humansearch.study.strategies.steps.twins", setup=general, world=world, **DESCRIBING)


use rule _heavy as evolve_twins with:
    input: **tables(f"{FOLDER}/twins", "choices", "fits")
    output: **tables(f"{FOLDER}/twins", "evolved")
    log: "results/logs/{dataset}/evolve_twins.log"
    params:
        **job(
            "humansearch.study.strategies.steps.evolve_twins",
            setup=lambda w: scope(w).setup("general", optimiser="evolution"),
            people=STRATEGIES.evolution_people,
        )


use rule _jax as special_cases with:
    input: trials=TRIALS, grids=GRIDS
    output: **tables(f"{FOLDER}/agents", "choices", "fits", "maps")
    log: "results/logs/{dataset}/special_cases.log"
    params: **job("humansearch.study.strategies.steps.special_cases", setup=general, world=world, cases=settings.agents, **DESCRIBING)


use rule _jax as model_recovery with:
    input: unpack(lambda w: scope(w).model_tables(MODELS)), trials=TRIALS, grids=GRIDS, people=PEOPLE
    output: **tables(FOLDER, "model_recovery")
    log: "results/logs/{dataset}/model_recovery.log"
    params:
        **job("humansearch.study.strategies.steps.model_recovery", setups=lambda w: scope(w).setups(MODELS), world=world, people=STRATEGIES.recovery_people)


use rule twins as null_test with:
    output: **tables(FOLDER, "null")
    log: "results/logs/{dataset}/null_test.log"
    params:
        **job(
            "humansearch.study.strategies.steps.null_test",
            setup=general,
            world=world,
            populations=STRATEGIES.null_populations,
            largest_k=STRATEGIES.clusters.largest_k,
            starts=STRATEGIES.clusters.bic_starts,
            floor=STRATEGIES.clusters.covariance_floor,
        )


use rule _light as strategy_measures with:
    input: unpack(strategy_tables)
    output:
        **tables(FOLDER, "measures", "profiles", "scores", "selection", "cross_recovery"),
        **tables(FOLDER, "contrasts", "weight_contrasts", "type_tests"),
    log: "results/logs/{dataset}/strategy_measures.log"
    params:
        **job(
            "humansearch.study.strategies.steps.measures",
            **RESAMPLING,
            ablations=STRATEGIES.ablations,
            labels=settings.labels(MODELS),
            compare_k=STRATEGIES.clusters.compare_k,
            l1=settings.general.l1,
            direct=lambda w: w.dataset in settings.replications,
        )


use rule _light as development with:
    input: unpack(development_tables)
    output: **tables("{dataset}/development", "measures", "parameters", "contrasts")
    log: "results/logs/{dataset}/development.log"
    params:
        **job(
            "humansearch.study.strategies.steps.development",
            **RESAMPLING,
            adults=DEVELOPMENT.adults,
            labels=settings.labels(DEVELOPMENT.models),
            variants={name: settings.variants[name].label for name in DEVELOPMENT.variants},
        )


use rule _heavy as method_illustrations with:
    output: **tables("illustrations", "lines", "steps", "maps")
    log: "results/logs/method_illustrations.log"
    params:
        **job("humansearch.study.strategies.steps.illustrations", setup=lambda w: scope("thesis_sim").playing(), peak=settings.cohort.peak, seed=settings.seed)
