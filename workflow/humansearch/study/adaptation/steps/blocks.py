"""Rule `blocks`."""

from humansearch.analysis.statistics import Bootstrap
from humansearch.study.adaptation import blocks
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    settings = job.settings
    choices = blocks.annotate(job.table("choices"), job.table("grids"), settings["features"])
    choices = choices.merge(job.table("types")[["participant", "cluster"]])
    choices = choices.merge(job.table("people")[["participant", "strategy"]])
    findings = blocks.findings(choices, Bootstrap(settings["seed"], settings["resamples"]))
    readable = findings[["block", "analysis", "group", "n", "result"]]
    job.write(choices=choices, findings=findings, summary=readable)


if __name__ == "__main__":
    run(main)
