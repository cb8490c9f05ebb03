from humansearch.study.report.quick_wiring import QuickContents

QUICK = QuickContents(study)


# All that it reads is made by the whole study's own jobs, so `make` reuses them.
use rule _light as quick with:
    input:
        each("claims", str(ROOT / "resources/claims/{name}.yaml"), name=QUICK.claims),
        **QUICK.measures,
        **QUICK.pictures,
        **templates("quick", "claims", "figures"),
        designs=DESIGNS,
        revisions=str(ROOT / "resources/revisions.yaml"),
        published="results/published.csv",
    output: page="results/quick.html", claims="results/quick_claims.csv"
    log: "results/logs/quick.log"
    params: **job("humansearch.study.report.steps.quick", config=settings, subsampled=study.subsampled, entries=[entry.for_report() for entry in QUICK.entries])
