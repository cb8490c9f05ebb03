# It packs files that are not its inputs, so it has no output, and runs whenever it is asked for.
use rule _light as archive with:
    input:
        each("envs", str(ROOT / "envs/{name}"), name=["environment.yaml", "requirements.txt"]),
        report="results/report.html",
    log: "results/logs/archive.log"
    params:
        **job(
            "humansearch.study.archive.steps.pack",
            path="results/archive.zip",
            config=config,
            restricted=study.unlicensed,
        )
