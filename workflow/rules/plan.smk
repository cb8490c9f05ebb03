from humansearch.pipeline.planning import Planning

planning = Planning(config)


rule plan:
    """What the next study could find, at each size in the config's `plan`."""
    input:
        "results/plan/plan.html",


rule plan_design:
    """Simulated experiments with one number of rounds and of choices."""
    output:
        results="results/plan/designs/{rounds}x{choices}.csv",
    log:
        "results/logs/plan/{rounds}x{choices}.log",
    params:
        **job("planning.design", lambda w: planning.design_settings(int(w.rounds), int(w.choices))),
    threads: 1
    resources:
        **HEAVY,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule plan_report:
    """Power, recovery and model confusion, as a table, figures and a page."""
    input:
        **planning.designs(),
        template=str(ROOT / "workflow/report/plan.html.jinja"),
        base=str(ROOT / "workflow/report/base.html.jinja"),
        parts=str(ROOT / "workflow/report/parts.html.jinja"),
        style=str(ROOT / "workflow/report/style.mplstyle"),
    output:
        page="results/plan/plan.html",
        results="results/plan/plan.csv",
        **{name: f"results/plan/plan_{name}.png" for name in ("tests", "recovery", "confusion")},
    log:
        "results/logs/plan/report.log",
    params:
        **job("planning.report", lambda w: config["plan"] | {"seed": config["seed"]}),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN
