"""A dataset's pooled fits as tidy tables, with their diagnostics."""

from collections import defaultdict

import pandas as pd

from humansearch.analysis.estimates import estimates_of
from humansearch.inference.fit import Estimator
from humansearch.inference.hierarchical.link import Link
from humansearch.io.posteriors import read_posterior
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup
from humansearch.study.pooling import quality


def main(job: Job, setups: dict[str, Setup], labels: dict[str, str], stretch: float) -> None:
    parts = defaultdict(list)
    for model, path in job.paths("posteriors").items():
        fit = read_posterior(path)
        estimates = estimates_of(fit, Link.of(Estimator.of(setups[model]).model, stretch))
        tables = {"population": estimates.population(), "people": estimates.people()}
        tables["distance"] = quality.distance(estimates, tables)
        tables["diagnostics"] = pd.DataFrame([quality.diagnostics(estimates)])
        for name, table in tables.items():
            table.insert(0, "model", model)
            marks = {"method": fit.attrs["method"], "reliable": bool(fit.attrs["reliable"])}
            parts[name].append(table.assign(label=labels[model], **marks))
    job.write(**{name: pd.concat(tables) for name, tables in parts.items()})
