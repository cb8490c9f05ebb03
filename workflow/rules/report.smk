for batch in study.figures.batches():

    # `use rule` cannot make rules in a loop, so this repeats `_light`.
    rule:
        name: f"figures_{batch.name}"
        input: **batch.inputs()
        output:
            **{key: report(path, **batch.shelf(key)) for key, path in batch.outputs("png").items()},
            **batch.outputs("pdf"),
        log: f"results/logs/{batch.entries[0].folder}figures_{batch.name}.log"
        params: **job("humansearch.study.report.steps.figures", also=batch.modules, figures=batch.for_drawing, model_labels=study.figures.model_labels)
        resources: **LIGHT
        conda: ENVIRONMENT
        shell: RUN


use rule _light as judge with:
    input: unpack(lambda w: study.measures_for(w.claims)), claims=lambda w: study.claims.path(w.claims), designs=DESIGNS
    output: ledger="results/claims/{claims}.csv"
    log: "results/logs/judge_{claims}.log"
    params:
        **job(
            "humansearch.study.report.steps.judge",
            subsampled=study.subsampled(),
            readings=lambda w: {each.name: (each.dataset, each.changes.label) for each in study.readings_of(w.claims)},
        )


use rule _light as judge_direct with:
    input: unpack(lambda w: study.claims.direct(settings.replications[w.dataset], w.dataset))
    output: ledger="results/{dataset}/claims.csv"
    log: "results/logs/{dataset}/judge_direct.log"
    wildcard_constraints: dataset=any_of(settings.replications)
    params: **job("humansearch.study.report.steps.judge_direct", dataset=lambda w: w.dataset)


use rule _light as replication with:
    input: unpack(lambda w: study.direct_ledgers(required=True)), **templates("replication", "claims")
    output: page="results/replication.html", claims="results/replication.csv"
    log: "results/logs/replication.log"
    params: **job("humansearch.study.report.steps.replication", datasets={name: settings.datasets[name] for name in settings.replications}, seed=settings.seed)


use rule _light as report with:
    input:
        unpack(lambda w: study.report_inputs()),
        **templates("report", "claims"),
        style=STYLE,
        **{name: str(ROOT / f"resources/{name}.yaml") for name in ("revisions", "departures", "seed_dependent")},
        published="results/published.csv",
    output:
        page="results/report.html",
        **{name: f"results/{name}.csv" for name in ("claims", "totals", "revisions", "figures")},
        picture="results/figures/verdicts.png",
        printed="results/figures/verdicts.pdf",
    log: "results/logs/report.log"
    params:
        **job(
            "humansearch.study.report.steps.report",
            config=settings,
            warnings=lambda w: sources.warnings(),
            entries=[entry.for_report() for entry in study.figures.entries],
            names=study.figures.dataset_labels,
        )


RESEEDED = {f"ledgers.{name}": f"results/claims/{name}.csv" for name in settings.other_seeds.claims}
OTHER_SEEDS = range(settings.seed + 1, settings.seed + 1 + settings.other_seeds.count)


# Its inputs rerun it whenever the code or the settings behind these claims change.
use rule _light as reseed with:
    input: **RESEEDED
    output: ledger="results/claims/seeds/{number}.csv"
    log: "results/logs/reseed_{number}.log"
    wildcard_constraints: number=r"\d+"
    params: **job("humansearch.study.report.steps.reseed", seed=lambda w: int(w.number), untracked={"config": config})
    resources: **HEAVY


use rule _light as seeds with:
    input: **RESEEDED, **{f"seeds.{number}": f"results/claims/seeds/{number}.csv" for number in OTHER_SEEDS}
    output: seeds="results/seeds.csv"
    log: "results/logs/seeds.log"
    params: **job("humansearch.study.report.steps.seeds", seed=settings.seed)


# It has no outputs, since Snakemake would delete them first and the pages hold prose too.
use rule _light as docs with:
    input: claims="results/claims.csv", designs=DESIGNS
    log: "results/logs/docs.log"
    params: **job("humansearch.study.report.steps.docs", root=ROOT, small=settings.small, labels=settings.labels(list(settings.models)))
