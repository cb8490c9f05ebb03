from operator import contains, eq

from humansearch.study.strategies.wiring import varied_fits

STRATEGIES = settings.strategies
DEVELOPMENT = settings.development
MODELS = STRATEGIES.models
TYPES = STRATEGIES.clusters
TYPE_TABLES = ("ranks", "members", "centres", "criteria", "stability")
DESCRIBING = {"full_explore": settings.full_explore, "goal": STRATEGIES.exploiting_goal}


rule strategies:
    """Chapters 2 to 4 of the thesis, on each of strategies.datasets: verdicts and figures."""
    input: study.files_of("strategies")


use rule _jax as cohort with:
    output: **tables("{dataset}", "trials", "grids", "exclusions", "truth")
    log: "results/logs/{dataset}/cohort.log"
    wildcard_constraints: dataset=study.pattern(SIMULATED, kind="grid")
    params:
        **job(
            "humansearch.study.strategies.steps.cohort",
            setup=this.playing(),
            world=this.world(),
            cohort=settings.cohort,
            most=this.entry.people_per_condition,
        )


use rule _light as search with:
    input: **tables("{dataset}", "trials", "grids")
    output: **tables("{dataset}/strategies", "choices", "people", "exclusions")
    log: "results/logs/{dataset}/search.log"
    params: **job("humansearch.study.strategies.steps.search", grid=this.entry.task, **DESCRIBING, fewest_tiles=STRATEGIES.fewest_tiles, screened=per_job(bool, this.entry.file.screened))


use rule _jax as last_round with:
    input: trials="results/{dataset}/trials.csv", people="results/{dataset}/strategies/people.csv"
    output: **tables("{dataset}/strategies", "last_round")
    log: "results/logs/{dataset}/last_round.log"
    params: **job("humansearch.study.strategies.steps.last_round", setups=this.setups(MODELS))


use rule _heavy as types with:
    input: fits="results/{dataset}/fits/general.csv", people="results/{dataset}/strategies/people.csv"
    output: **tables("{dataset}/strategies/types", *TYPE_TABLES)
    log: "results/logs/{dataset}/types.log"
    params: **job("humansearch.study.strategies.steps.types", types=TYPES, seed=settings.seed)


use rule _jax as twins with:
    input:
        **tables("{dataset}", "trials", "grids"),
        fits="results/{dataset}/fits/general.csv",
        people="results/{dataset}/strategies/people.csv",
    output: **tables("{dataset}/strategies/twins", "choices", "people", "fits")
    log: "results/logs/{dataset}/twins.log"
    params: **job("humansearch.study.strategies.steps.twins", setup=this.setup("general"), world=this.world(), **DESCRIBING)


use rule _heavy as evolve_twins with:
    input: **tables("{dataset}/strategies/twins", "choices", "fits")
    output: **tables("{dataset}/strategies/twins", "evolved")
    log: "results/logs/{dataset}/evolve_twins.log"
    params:
        **job(
            "humansearch.study.strategies.steps.evolve_twins",
            setup=this.setup("general", optimiser="evolution"),
            people=STRATEGIES.evolution_people,
        )


use rule _jax as special_cases with:
    input: **tables("{dataset}", "trials", "grids")
    output: **tables("{dataset}/strategies/agents", "choices", "fits", "maps")
    log: "results/logs/{dataset}/special_cases.log"
    params: **job("humansearch.study.strategies.steps.special_cases", setup=this.setup("general"), world=this.world(), cases=settings.agents, **DESCRIBING)


use rule _jax as model_recovery with:
    input:
        each("fits", "results/{dataset}/fits/{model}.csv", model=MODELS),
        **tables("{dataset}", "trials", "grids"),
        people="results/{dataset}/strategies/people.csv",
    output: **tables("{dataset}/strategies", "model_recovery")
    log: "results/logs/{dataset}/model_recovery.log"
    params:
        **job("humansearch.study.strategies.steps.model_recovery", setups=this.setups(MODELS), world=this.world(), people=STRATEGIES.recovery_people)


use rule twins as null_test with:
    output: **tables("{dataset}/strategies", "null")
    log: "results/logs/{dataset}/null_test.log"
    params:
        **job(
            "humansearch.study.strategies.steps.null_test",
            setup=this.setup("general"),
            world=this.world(),
            populations=STRATEGIES.null_populations,
            search={"seed": settings.seed, "largest_k": TYPES.largest_k, "starts": TYPES.bic_starts, "ridge": TYPES.covariance_floor},
        )


use rule _light as strategy_measures with:
    input:
        each("fits", "results/{dataset}/fits/{model}.csv", model=MODELS),
        each("twins", "results/{dataset}/strategies/twins/{table}.csv", table=["people", "fits"]),
        each("types", "results/{dataset}/strategies/types/{table}.csv", table=TYPE_TABLES),
        # Checks of the method need running only once.
        only_if(
            per_job(eq, this.entry.source, SIMULATED),
            agents="results/{dataset}/strategies/agents/fits.csv",
            evolved="results/{dataset}/strategies/twins/evolved.csv",
        ),
        **tables("{dataset}/strategies", "choices", "people", "last_round", "null"),
    output:
        **tables("{dataset}/strategies", "measures", "profiles", "scores", "selection", "cross_recovery"),
        **tables("{dataset}/strategies", "contrasts", "weight_contrasts", "type_tests"),
    log: "results/logs/{dataset}/strategy_measures.log"
    params:
        **job(
            "humansearch.study.strategies.steps.measures",
            seed=settings.seed,
            resamples=settings.bootstrap_resamples,
            ablations=STRATEGIES.ablations,
            labels=settings.labels(MODELS),
            compare_k=TYPES.compare_k,
            l1=settings.general.l1,
            direct=per_job(contains, settings.replications, wildcard.dataset),
        )


use rule _light as development with:
    input:
        each("fits", "results/{dataset}/fits/{model}.csv", model=DEVELOPMENT.models),
        looked_up(per_job(varied_fits, this)),
        people="results/{dataset}/people.csv",
    output: **tables("{dataset}/development", "measures", "parameters", "contrasts")
    log: "results/logs/{dataset}/development.log"
    params:
        **job(
            "humansearch.study.strategies.steps.development",
            seed=settings.seed,
            resamples=settings.bootstrap_resamples,
            adults=DEVELOPMENT.adults,
            labels=settings.labels(DEVELOPMENT.models),
            variants={name: settings.variants[name].label for name in DEVELOPMENT.variants},
        )


use rule _heavy as method_illustrations with:
    output: **tables("illustrations", "lines", "steps", "maps")
    log: "results/logs/method_illustrations.log"
    params:
        **job("humansearch.study.strategies.steps.illustrations", setup=per_job(scope("thesis_sim").playing), peak=settings.cohort.peak, seed=settings.seed)
