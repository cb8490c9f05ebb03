"""Each model's parameters and held-out score, between levels and between groups."""

import pandas as pd

from humansearch.analysis.comparison import held_out_r2
from humansearch.inference.fit import estimators_of
from humansearch.io.trials import fit_keys
from humansearch.lab.report import digest, scales
from humansearch.lab.report.contrasts import contrasts
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setups: dict[str, Setup]) -> None:
    keys = fit_keys(job.within)
    trials = job.table("trials")
    scores = held_out_r2(job.tables("crossval"), job.within).astype(float)
    parts = []
    for name, estimator in estimators_of(setups).items():
        fits = job.table(f"fits.{name}")
        values = fits[keys].join(fits[estimator.model.reported].apply(scales.rounded))
        values = values.join(scores[name].rename("held_out_pseudo_r2"), on=keys)
        values = digest.with_conditions(values, trials, job.within)
        parts.append(contrasts(values, job.within, scales.logged(estimator.model)))
        parts[-1].insert(0, "model", name)
    job.write(contrasts=pd.concat(parts))
