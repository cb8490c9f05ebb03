for batch in study.figures.batches():

    rule:
        name:
            f"figures_{batch.name}"
        input:
            **batch.inputs(),
        output:
            **{key: report(path, **batch.shelf(key)) for key, path in batch.outputs("png").items()},
            **batch.outputs("pdf"),
        log:
            f"results/logs/{batch.entries[0].folder}figures_{batch.name}.log",
        params:
            **job("report.figures", batch.settings, also=batch.modules),
        threads: 1
        resources:
            **LIGHT,
        conda:
            ENVIRONMENT
        shell:
            RUN


rule judge:
    """One file of claims, judged against the datasets at hand."""
    input:
        unpack(lambda w: study.measures_for(w.claims)),
        claims=lambda w: study.claims.path(w.claims),
        designs=DESIGNS,
    output:
        ledger="results/claims/{claims}.csv",
    log:
        "results/logs/judge_{claims}.log",
    params:
        **job("report.judge", lambda w: study.judge_settings(w.claims)),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule report:
    """The ledger, the list of figures, and one page with both."""
    input:
        unpack(lambda w: study.report_inputs()),
        template=str(ROOT / "workflow/report/report.html.jinja"),
        base=str(ROOT / "workflow/report/base.html.jinja"),
        parts=str(ROOT / "workflow/report/parts.html.jinja"),
    output:
        page="results/report.html",
        claims="results/claims.csv",
        totals="results/totals.csv",
        figures="results/figures.csv",
    log:
        "results/logs/report.log",
    params:
        **job("report.report", lambda w: study.report_settings()),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN


# It has no outputs, since Snakemake would delete them first and the pages hold prose too.
rule docs:
    """The counts, tables of results and pictures in README.md and docs/."""
    input:
        claims="results/claims.csv",
        designs=DESIGNS,
    log:
        "results/logs/docs.log",
    params:
        **job(
            "report.docs",
            lambda w: {"root": str(ROOT), "small": config["small"], "models": config["models"]},
        ),
    threads: 1
    resources:
        **LIGHT,
    conda:
        ENVIRONMENT
    shell:
        RUN
