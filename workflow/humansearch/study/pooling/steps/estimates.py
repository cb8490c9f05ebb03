"""Rule `pool_estimates`."""

from collections import defaultdict

import pandas as pd

from humansearch.analysis.estimates import Estimates
from humansearch.data.posteriors import read_posterior
from humansearch.inference.hierarchical.link import Link
from humansearch.study.job import Job, run
from humansearch.study.pooling import quality


def main(job: Job) -> None:
    parts = defaultdict(list)
    for model, path in job.paths("posteriors").items():
        fit = read_posterior(path)
        estimates = Estimates(fit, Link.of(job.settings["models"][model]))
        tables = {"population": estimates.population(), "people": estimates.people()}
        tables["distance"] = quality.distance(estimates, tables)
        tables["diagnostics"] = pd.DataFrame([quality.diagnostics(estimates)])
        for name, table in tables.items():
            table.insert(0, "model", model)
            marks = {"method": fit.attrs["method"], "reliable": bool(fit.attrs["reliable"])}
            parts[name].append(table.assign(label=job.settings["labels"][model], **marks))
    job.write(**{name: pd.concat(tables) for name, tables in parts.items()})


if __name__ == "__main__":
    run(main)
