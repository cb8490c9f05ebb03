"""Each model's parameters and held-out score, between levels and between groups."""

import pandas as pd

from humansearch.analysis.comparison import held_out_r2
from humansearch.inference.fit import estimators_of
from humansearch.io.levels import as_people
from humansearch.lab.report import scales
from humansearch.lab.report.contrasts import contrasts
from humansearch.runner.job import Job
from humansearch.settings.setups import Setup


def main(job: Job, setups: dict[str, Setup]) -> None:
    fits, scores, parts = job.tables("fits"), held_out_r2(job.tables("crossval")), []
    units = (
        job.table("trials").drop_duplicates(["participant", "condition"]).sort_values("condition")
    )
    conditions = units.groupby("participant")["condition"].agg(" and ".join)
    for name, estimator in estimators_of(setups).items():
        values = fits[name].set_index("participant")[estimator.model.reported].apply(scales.rounded)
        values = values.assign(held_out_pseudo_r2=scores[name].astype(float), condition=conditions)
        people = as_people(values.reset_index(), job.within)
        parts.append(contrasts(people, job.within, scales.logged(estimator.model)))
        parts[-1].insert(0, "model", name)
    job.write(contrasts=pd.concat(parts))
