use rule _light as published with:
    input: printed=str(ROOT / "resources/published.yaml")
    output: published="results/published.csv"
    log: "results/logs/published.log"
    params: **job("humansearch.study.published.steps.recompute")
