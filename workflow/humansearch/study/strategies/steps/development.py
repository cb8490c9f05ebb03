"""Children against adults, as heuristics are added to GP-UCB."""

from humansearch.analysis.measure import to_table
from humansearch.analysis.statistics import Bootstrap
from humansearch.runner.job import Job
from humansearch.study.strategies import development


def main(
    job: Job,
    seed: int,
    resamples: int,
    adults: str,
    labels: dict[str, str],
    variants: dict[str, str],
) -> None:
    people, last = job.table("people"), list(labels)[-1]
    labels = labels | {
        f"{last}.{name}": f"{labels[last]}; {label.lower()}" for name, label in variants.items()
    }
    parameters = development.by_age(job.tables("fits"), people, adults)
    found = development.measures(parameters, people, adults, Bootstrap(seed, resamples))
    job.write(
        parameters=parameters.assign(label=parameters["model"].map(labels)),
        measures=to_table(found),
        contrasts=development.contrast_table(found, parameters, labels),
    )
