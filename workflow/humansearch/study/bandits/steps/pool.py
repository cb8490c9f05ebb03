"""Rule `bandit_pool`."""

import pandas as pd

from humansearch.study.bandits import likelihoods
from humansearch.study.job import Job, run


def main(job: Job) -> None:
    values, settings = job.table("values"), job.settings
    found = {
        m: likelihoods.pooled(values, spec, settings) for m, spec in settings["models"].items()
    }
    for place, name in enumerate(("population", "people")):
        table = pd.concat({m: tables[place] for m, tables in found.items()}, names=["model"])
        table = table.reset_index("model")
        job.write(**{name: table.assign(label=table["model"].map(settings["labels"]))})
    for model, (population, _) in found.items():
        if not population["reliable"].all():
            print(f"Warning: the pooled fit of {model} is unreliable.")


if __name__ == "__main__":
    run(main)
