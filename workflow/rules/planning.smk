from humansearch.lab.plan.wiring import Planned

PLAN, PLANNED = settings.plan, Planned(settings)
SIZES = [f"{rounds}x{choices}" for rounds in sorted(PLAN.rounds) for choices in sorted(PLAN.choices)]


rule plan:
    """What the next study could find, at each size in the config's `plan`."""
    input: "results/plan/plan.html"


use rule _jax as plan_design with:
    input: unpack(lambda w: PLANNED.inputs())
    output: results="results/plan/designs/{rounds}x{choices}.csv"
    log: "results/logs/plan/{rounds}x{choices}.log"
    params:
        **job(
            "humansearch.lab.plan.steps.design",
            plan=lambda w: PLAN.changed({"rounds": [w.rounds], "choices": [w.choices]}),
            setups=lambda w: PLANNED.scope.setups(PLANNED.models),
            labels=lambda w: settings.labels(PLANNED.models),
            world=lambda w: PLANNED.scope.world(),
            within=lambda w: PLANNED.scope.entry.within,
        )


use rule _light as plan_report with:
    input: **{f"designs.{size}": f"results/plan/designs/{size}.csv" for size in SIZES}, **templates("plan"), style=STYLE
    output:
        page="results/plan/plan.html",
        results="results/plan/plan.csv",
        **{f"{name}.{kind}": f"results/plan/plan_{name}.{kind}" for name in ("tests", "recovery", "confusion") for kind in ("png", "pdf")},
    log: "results/logs/plan/report.log"
    params: **job("humansearch.lab.plan.steps.report", plan=PLAN, world=lambda w: PLANNED.scope.world(), labels=lambda w: settings.labels(PLANNED.models))
