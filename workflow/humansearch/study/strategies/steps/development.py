"""Rule `development`."""

from humansearch.analysis.measure import to_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.study.job import Job, run
from humansearch.study.strategies import development


def main(job: Job) -> None:
    settings, people = job.settings, job.table("people")
    parameters = development.by_age(job.tables("fits"), people, settings["adults"])
    bootstrap = Bootstrap(settings["seed"], settings["resamples"])
    found = development.measures(parameters, people, settings["adults"], bootstrap)
    job.write(
        parameters=parameters.assign(label=parameters["model"].map(settings["labels"])),
        measures=to_table(found),
        contrasts=development.contrast_table(found, parameters, settings["labels"]),
    )


if __name__ == "__main__":
    run(main)
