from humansearch.study.extended.wiring import Ranking
from humansearch.study.extended.settings import EXTENDED

BOARD, BEYOND = settings.leaderboard, "{dataset}/extended"


rule extended:
    """The extended model's findings, and the leaderboard."""
    input: study.files_of("extended"), "results/leaderboard.csv"


use rule _jax as ranked_folds with:
    input: unpack(lambda w: scope(w).observed(w.model))
    output: folds="results/{scope}/folds/{model}.csv"
    log: "results/logs/{scope}/folds_{model}.log"
    params:
        **job(
            "humansearch.study.fits.steps.crossval",
            setup=setup,
            scheme=lambda w: Ranking(scope(w)).scheme,
            within=lambda w: scope(w).entry.cross_validate_within,
            apart=True,
        )


use rule _jax as flexible with:
    input: unpack(lambda w: scope(w).observed()), folds=lambda w: Ranking(scope(w)).folds(EXTENDED)
    output: **tables(BEYOND, "flexible", "by_move")
    log: "results/logs/{dataset}/flexible.log"
    params:
        **job(
            "humansearch.study.extended.steps.flexible",
            setup=lambda w: Ranking(scope(w)).levelled.setup(EXTENDED),
            scheme=lambda w: Ranking(scope(w)).scheme,
            within=lambda w: scope(w).entry.cross_validate_within,
            network=BOARD.network,
            seed=settings.seed,
        )


use rule _jax as unridged with:
    input: unpack(lambda w: scope(w).observed())
    output: **tables(BEYOND, "unridged")
    log: "results/logs/{dataset}/unridged.log"
    params:
        **job(
            "humansearch.study.extended.steps.unridged",
            setup=lambda w: Ranking(scope(w)).levelled.setup(EXTENDED),
            scheme=lambda w: Ranking(scope(w)).scheme,
            within=lambda w: scope(w).entry.cross_validate_within,
        )


use rule _jax as extended_checks with:
    input: unpack(lambda w: scope(w).model_tables([EXTENDED, "general"])), trials=TRIALS, grids=GRIDS
    output: **tables(BEYOND, "recovery", "agents", "questions")
    log: "results/logs/{dataset}/extended_checks.log"
    priority: 1
    params:
        **job(
            "humansearch.study.extended.steps.checks",
            setups=lambda w: scope(w).setups([EXTENDED, "general"]),
            labels=settings.labels([EXTENDED, "general"]),
            world=world,
            adults=DEVELOPMENT.adults,
            populations=BOARD.null_populations,
            separation=BOARD.type_separation,
            clusters=settings.clusters,
            resamples=settings.bootstrap_resamples,
        )


use rule _light as leaderboard with:
    input: unpack(lambda w: study.leaderboard_inputs())
    output: ranks="results/leaderboard.csv", lead="results/extended_lead.csv"
    log: "results/logs/leaderboard.log"
    params:
        **job(
            "humansearch.study.extended.steps.leaderboard",
            labels=settings.labels(),
            roles={name: Ranking(scope(name)).role for name in BOARD.datasets},
            names=study.figures.dataset_labels,
            published=BOARD.published,
            thesis=BOARD.thesis,
        )
