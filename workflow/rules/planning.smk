from humansearch.pipeline.planning import planned_setups

PLAN = settings.plan
SIZES = [f"{rounds}x{choices}" for rounds in sorted(PLAN.rounds) for choices in sorted(PLAN.choices)]


rule plan:
    """What the next study could find, at each size in the config's `plan`."""
    input: "results/plan/plan.html"


use rule _heavy as plan_design with:
    output: results="results/plan/designs/{rounds}x{choices}.csv"
    log: "results/logs/plan/{rounds}x{choices}.log"
    params:
        **job(
            "planning.design",
            plan=lambda w: PLAN.changed({"rounds": [w.rounds], "choices": [w.choices]}),
            setups=lambda w: planned_setups(settings),
            labels=settings.labels(["general", *PLAN.rivals]),
            seed=settings.seed,
        )


use rule _light as plan_report with:
    input: **{f"designs.{size}": f"results/plan/designs/{size}.csv" for size in SIZES}, **templates("plan"), style=STYLE
    output:
        page="results/plan/plan.html",
        results="results/plan/plan.csv",
        **{name: f"results/plan/plan_{name}.png" for name in ("tests", "recovery", "confusion")},
    log: "results/logs/plan/report.log"
    params: **job("planning.report", plan=PLAN, seed=settings.seed)
